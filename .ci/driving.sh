# For scripts that work the program's window from the keyboard, on X.

within_a_minute() {
  for _ in $(seq 300); do "$@" && return; sleep 0.2; done
  echo "Timed out: $*" >&2
  return 1
}
shown() { xdotool search --onlyvisible --name "$1" >/dev/null 2>&1; }
focus() { xdotool search --onlyvisible --name "$1" windowfocus --sync 2>/dev/null; }
press_for() { shown "$2" || { focus 'immanqt\*?$' && xdotool key "$1" && sleep 0.5 && shown "$2"; }; }

# Answers the file dialog of this title with a file of the current folder, which is $folder there.
save_as() {
  within_a_minute focus "^$1\$"
  xdotool key ctrl+a type "$folder$2"
  xdotool key Return
  within_a_minute test -s "$2"
}
export_by() { within_a_minute press_for "$1" '^Export$'; save_as Export "$2"; }
