from immanqt.charts.picking import Hit as Hit
