from immanqt.charts.picking import Picture as Picture
