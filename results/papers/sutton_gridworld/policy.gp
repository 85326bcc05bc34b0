# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,492 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,3.785in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1476 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,37 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./policy." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
set palette defined (0 "#34105c", 1 "#36548e", 2 "#24908c", 3 "#62c864", 4 "#fae83c")
set cbrange [0:1]
unset colorbox
glyph(z) = z < 0.2510 ? "\076" : z < 0.5010 ? "v" : z < 0.7510 ? "\074" : z < 1.0010 ? "\136" : ''
set border 15 front
set size ratio 1.0000
$map1 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.5
1.5 2.5 -0.5 0.5 0.75
2.5 3.5 -0.5 0.5 0.5
3.5 4.5 -0.5 0.5 0.75
-0.5 0.5 0.5 1.5 0.25
0.5 1.5 0.5 1.5 1
1.5 2.5 0.5 1.5 0.75
2.5 3.5 0.5 1.5 0.75
3.5 4.5 0.5 1.5 0.75
-0.5 0.5 1.5 2.5 0.25
0.5 1.5 1.5 2.5 1
1.5 2.5 1.5 2.5 0.75
2.5 3.5 1.5 2.5 0.75
3.5 4.5 1.5 2.5 0.75
-0.5 0.5 2.5 3.5 0.25
0.5 1.5 2.5 3.5 1
1.5 2.5 2.5 3.5 0.75
2.5 3.5 2.5 3.5 0.75
3.5 4.5 2.5 3.5 0.75
-0.5 0.5 3.5 4.5 0.25
0.5 1.5 3.5 4.5 1
1.5 2.5 3.5 4.5 0.75
2.5 3.5 3.5 4.5 0.75
3.5 4.5 3.5 4.5 0.75
END
$map1_arrows << END
0 0 0.36 0 1 16777215
1 0 0 0.36 0 16777215
1 0 -0.36 0 0 16777215
1 0 0.36 0 0 16777215
1 0 0 -0.36 0 16777215
2 0 -0.36 0 1 0
3 0 0 0.36 0 16777215
3 0 -0.36 0 0 16777215
3 0 0.36 0 0 16777215
3 0 0 -0.36 0 16777215
4 0 -0.36 0 1 0
0 1 0.36 0 0 16777215
0 1 0 -0.36 0 16777215
1 1 0 -0.36 1 0
2 1 -0.36 0 0 0
2 1 0 -0.36 0 0
3 1 -0.36 0 1 0
4 1 -0.36 0 1 0
0 2 0.36 0 0 16777215
0 2 0 -0.36 0 16777215
1 2 0 -0.36 1 0
2 2 -0.36 0 0 0
2 2 0 -0.36 0 0
3 2 -0.36 0 0 0
3 2 0 -0.36 0 0
4 2 -0.36 0 0 0
4 2 0 -0.36 0 0
0 3 0.36 0 0 16777215
0 3 0 -0.36 0 16777215
1 3 0 -0.36 1 0
2 3 -0.36 0 0 0
2 3 0 -0.36 0 0
3 3 -0.36 0 0 0
3 3 0 -0.36 0 0
4 3 -0.36 0 0 0
4 3 0 -0.36 0 0
0 4 0.36 0 0 16777215
0 4 0 -0.36 0 16777215
1 4 0 -0.36 1 0
2 4 -0.36 0 0 0
2 4 0 -0.36 0 0
3 4 -0.36 0 0 0
3 4 0 -0.36 0 0
4 4 -0.36 0 0 0
4 4 0 -0.36 0 0
END
set xrange [-0.5:4.5]
set xtics 1
set format x "%.6g"
set yrange [4.5:-0.5]
set ytics 1
set format y "%.6g"
set xlabel "column"
set ylabel "row"
if (format eq "terminal") { unset ylabel; set xlabel "row against column" }
set multiplot
set origin 0.0000, 0.0894
set size 1.0000, 0.8536
set label "Figure 3.5: every optimal action" at screen 0.5000, 0.9634 center
if (format ne "terminal") set label "the first of them" at screen 0.5000, 0.0691 center
if (format eq "terminal") {
plot $map1 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map1 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map1_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#36548e" title "right" at 0.1561, 0.0285, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#24908c" title "down" at 0.3869, 0.0285, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#62c864" title "left" at 0.6176, 0.0285, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#fae83c" title "up" at 0.8484, 0.0285
}
unset multiplot
