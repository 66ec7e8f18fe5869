#!/bin/sh
# Adds this copy of immanqt to the desktop's menu, for the current user.
set -e
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
  grep -v -e '^Exec=' -e '^Icon=' "$here/immanqt.desktop"
  printf 'Exec="%s/immanqt" %%F\nIcon=%s/immanqt.png\n' "$here" "$here"
} > "$menu/immanqt.desktop"
