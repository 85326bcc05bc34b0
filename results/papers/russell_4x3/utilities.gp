# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,276 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.123in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,828 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,21 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./utilities." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
set palette defined (0 "#34105c", 1 "#36548e", 2 "#24908c", 3 "#62c864", 4 "#fae83c")
set cbrange [-1:1]
set cbtics 0.5
set format cb "%.6g"
set cblabel "utility" offset 0.5,0
if (format ne "terminal") { set rmargin 5 }
scaled(z) = 1.0 * (z); from = -1; to = 1
shade(z) = z <= 0 ? 1 : z >= 1 ? 9 : 1 + floor(9 * z)
letter(k) = ".:-=+*#%@"[k:k]
glyph(z) = letter(shade((scaled(z) - scaled(from)) / (scaled(to) - scaled(from))))
if (format eq "terminal") { set label "utility: . -1 to \100 1" at screen 0, 0 }
set border 15 front
set size ratio 0.7500
$map1 << END
-0.5 0.5 -0.5 0.5 0.812
0.5 1.5 -0.5 0.5 0.868
1.5 2.5 -0.5 0.5 0.918
2.5 3.5 -0.5 0.5 1
-0.5 0.5 0.5 1.5 0.762
1.5 2.5 0.5 1.5 0.66
2.5 3.5 0.5 1.5 -1
-0.5 0.5 1.5 2.5 0.705
0.5 1.5 1.5 2.5 0.655
1.5 2.5 1.5 2.5 0.611
2.5 3.5 1.5 2.5 0.388
END
$map1_text << END
0 0 "0.812" 0
1 0 "0.868" 0
2 0 "0.918" 0
3 0 "1" 0
0 1 "0.762" 0
2 1 "0.66" 0
3 1 "-1" 16777215
0 2 "0.705" 0
1 2 "0.655" 0
2 2 "0.611" 0
3 2 "0.388" 0
END
set xrange [-0.5:3.5]
set xtics 1
set format x "%.6g"
set yrange [2.5:-0.5]
set ytics 1
set format y "%.6g"
set xlabel "column"
set ylabel "row"
if (format eq "terminal") { unset ylabel; set xlabel "row against column" }
set multiplot
set origin 0.0000, 0.0145
set size 1.0000, 0.9855
if (format eq "terminal") {
plot $map1 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map1 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map1_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
unset multiplot
