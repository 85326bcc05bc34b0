# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,375 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,2.885in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,1125 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,28 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./values." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
set palette defined (0 "#34105c", 1 "#36548e", 2 "#24908c", 3 "#62c864", 4 "#fae83c")
set cbrange [-2:24.4]
set cbtics 5
set format cb "%.6g"
set cblabel "value" offset 0.5,0
if (format ne "terminal") { set rmargin 5 }
scaled(z) = 1.0 * (z); from = -2; to = 24.4
shade(z) = z <= 0 ? 1 : z >= 1 ? 9 : 1 + floor(9 * z)
letter(k) = ".:-=+*#%@"[k:k]
glyph(z) = letter(shade((scaled(z) - scaled(from)) / (scaled(to) - scaled(from))))
if (format eq "terminal") { set label "value: . -2 to \100 24.4" at screen 0, 0 }
set border 15 front
set size ratio 1.0000
$map1 << END
-0.5 0.5 -0.5 0.5 3.3
0.5 1.5 -0.5 0.5 8.8
1.5 2.5 -0.5 0.5 4.4
2.5 3.5 -0.5 0.5 5.3
3.5 4.5 -0.5 0.5 1.5
-0.5 0.5 0.5 1.5 1.5
0.5 1.5 0.5 1.5 3
1.5 2.5 0.5 1.5 2.3
2.5 3.5 0.5 1.5 1.9
3.5 4.5 0.5 1.5 0.5
-0.5 0.5 1.5 2.5 0.1
0.5 1.5 1.5 2.5 0.7
1.5 2.5 1.5 2.5 0.7
2.5 3.5 1.5 2.5 0.4
3.5 4.5 1.5 2.5 -0.4
-0.5 0.5 2.5 3.5 -1
0.5 1.5 2.5 3.5 -0.4
1.5 2.5 2.5 3.5 -0.4
2.5 3.5 2.5 3.5 -0.6
3.5 4.5 2.5 3.5 -1.2
-0.5 0.5 3.5 4.5 -1.9
0.5 1.5 3.5 4.5 -1.3
1.5 2.5 3.5 4.5 -1.2
2.5 3.5 3.5 4.5 -1.4
3.5 4.5 3.5 4.5 -2
END
$map1_text << END
0 0 "3.3" 16777215
1 0 "8.8" 16777215
2 0 "4.4" 16777215
3 0 "5.3" 16777215
4 0 "1.5" 16777215
0 1 "1.5" 16777215
1 1 "3" 16777215
2 1 "2.3" 16777215
3 1 "1.9" 16777215
4 1 "0.5" 16777215
0 2 "0.1" 16777215
1 2 "0.7" 16777215
2 2 "0.7" 16777215
3 2 "0.4" 16777215
4 2 "-0.4" 16777215
0 3 "-1" 16777215
1 3 "-0.4" 16777215
2 3 "-0.4" 16777215
3 3 "-0.6" 16777215
4 3 "-1.2" 16777215
0 4 "-1.9" 16777215
1 4 "-1.3" 16777215
2 4 "-1.2" 16777215
3 4 "-1.4" 16777215
4 4 "-2" 16777215
END
$map2 << END
-0.5 0.5 -0.5 0.5 22
0.5 1.5 -0.5 0.5 24.4
1.5 2.5 -0.5 0.5 22
2.5 3.5 -0.5 0.5 19.4
3.5 4.5 -0.5 0.5 17.5
-0.5 0.5 0.5 1.5 19.8
0.5 1.5 0.5 1.5 22
1.5 2.5 0.5 1.5 19.8
2.5 3.5 0.5 1.5 17.8
3.5 4.5 0.5 1.5 16
-0.5 0.5 1.5 2.5 17.8
0.5 1.5 1.5 2.5 19.8
1.5 2.5 1.5 2.5 17.8
2.5 3.5 1.5 2.5 16
3.5 4.5 1.5 2.5 14.4
-0.5 0.5 2.5 3.5 16
0.5 1.5 2.5 3.5 17.8
1.5 2.5 2.5 3.5 16
2.5 3.5 2.5 3.5 14.4
3.5 4.5 2.5 3.5 13
-0.5 0.5 3.5 4.5 14.4
0.5 1.5 3.5 4.5 16
1.5 2.5 3.5 4.5 14.4
2.5 3.5 3.5 4.5 13
3.5 4.5 3.5 4.5 11.7
END
$map2_text << END
0 0 "22" 0
1 0 "24.4" 0
2 0 "22" 0
3 0 "19.4" 0
4 0 "17.5" 0
0 1 "19.8" 0
1 1 "22" 0
2 1 "19.8" 0
3 1 "17.8" 0
4 1 "16" 0
0 2 "17.8" 0
1 2 "19.8" 0
2 2 "17.8" 0
3 2 "16" 0
4 2 "14.4" 0
0 3 "16" 0
1 3 "17.8" 0
2 3 "16" 0
3 3 "14.4" 0
4 3 "13" 0
0 4 "14.4" 0
1 4 "16" 0
2 4 "14.4" 0
3 4 "13" 0
4 4 "11.7" 16777215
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
set origin 0.0000, 0.0107
set size 0.5000, 0.9893
set title "figure = 3.2, the random policy" offset 0,-0.7
if (format eq "terminal") {
plot $map1 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map1 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map1_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.5000, 0.0107
set size 0.5000, 0.9893
set title "figure = 3.5, an optimal policy" offset 0,-0.7
if (format eq "terminal") {
plot $map2 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map2 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map2_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
unset multiplot
