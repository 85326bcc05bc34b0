# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,294 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.262in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,882 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,22 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./policy." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
set palette defined (0 "#34105c", 1 "#36548e", 2 "#24908c", 3 "#62c864", 4 "#fae83c")
set cbrange [0:1]
unset colorbox
glyph(z) = z < 0.2510 ? "r" : z < 1.0010 ? "a" : ''
set border 15 front
set size ratio 0.3636
$map1 << END
-0.5 0.5 0.5 1.5 0.25
-0.5 0.5 1.5 2.5 0.25
-0.5 0.5 2.5 3.5 0.25
-0.5 0.5 3.5 4.5 0.25
0.5 1.5 0.5 1.5 0.25
0.5 1.5 1.5 2.5 0.25
0.5 1.5 2.5 3.5 1
0.5 1.5 3.5 4.5 1
1.5 2.5 0.5 1.5 0.25
1.5 2.5 1.5 2.5 0.25
1.5 2.5 2.5 3.5 1
1.5 2.5 3.5 4.5 1
2.5 3.5 0.5 1.5 0.25
2.5 3.5 1.5 2.5 0.25
2.5 3.5 2.5 3.5 1
2.5 3.5 3.5 4.5 1
3.5 4.5 0.5 1.5 0.25
3.5 4.5 1.5 2.5 1
3.5 4.5 2.5 3.5 1
3.5 4.5 3.5 4.5 1
4.5 5.5 0.5 1.5 0.25
4.5 5.5 1.5 2.5 1
4.5 5.5 2.5 3.5 1
4.5 5.5 3.5 4.5 1
5.5 6.5 0.5 1.5 0.25
5.5 6.5 1.5 2.5 1
5.5 6.5 2.5 3.5 1
5.5 6.5 3.5 4.5 1
6.5 7.5 0.5 1.5 0.25
6.5 7.5 1.5 2.5 1
6.5 7.5 2.5 3.5 1
6.5 7.5 3.5 4.5 1
7.5 8.5 0.5 1.5 0.25
7.5 8.5 1.5 2.5 1
7.5 8.5 2.5 3.5 1
7.5 8.5 3.5 4.5 1
8.5 9.5 0.5 1.5 0.25
8.5 9.5 1.5 2.5 1
8.5 9.5 2.5 3.5 1
8.5 9.5 3.5 4.5 1
9.5 10.5 0.5 1.5 0.25
9.5 10.5 1.5 2.5 1
9.5 10.5 2.5 3.5 1
9.5 10.5 3.5 4.5 1
END
set xrange [-0.5:10.5]
set xtics 2
set format x "%.6g"
set yrange [0.5:4.5]
set ytics ("1" 1, "2" 2, "4" 3, "8" 4)
set xlabel "free servers"
set ylabel "priority"
if (format eq "terminal") { unset ylabel; set xlabel "priority against free servers" }
set multiplot
set origin 0.0000, 0.1497
set size 1.0000, 0.8503
if (format ne "terminal") set label "action" at screen 0.5000, 0.1156 center
if (format eq "terminal") {
plot $map1 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map1 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#36548e" title "reject" at 0.3688, 0.0476, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#fae83c" title "accept" at 0.6176, 0.0476
}
unset multiplot
