# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,975 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,7.500in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,2925 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,75 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./values." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
set palette defined (0 "#34105c", 1 "#36548e", 2 "#24908c", 3 "#62c864", 4 "#fae83c")
set cbrange [-22:0]
set cbtics 5
set format cb "%.6g"
set cblabel "value" offset 0.5,0
if (format ne "terminal") { set rmargin 5 }
scaled(z) = 1.0 * (z); from = -22; to = 0
shade(z) = z <= 0 ? 1 : z >= 1 ? 9 : 1 + floor(9 * z)
letter(k) = ".:-=+*#%@"[k:k]
glyph(z) = letter(shade((scaled(z) - scaled(from)) / (scaled(to) - scaled(from))))
if (format eq "terminal") { set label "value: . -22 to \100 0" at screen 0, 0 }
set border 15 front
set size ratio 1.0000
$map1 << END
-0.5 0.5 -0.5 0.5 0
0.5 1.5 -0.5 0.5 -1
1.5 2.5 -0.5 0.5 -1
2.5 3.5 -0.5 0.5 -1
-0.5 0.5 0.5 1.5 -1
0.5 1.5 0.5 1.5 -1
1.5 2.5 0.5 1.5 -1
2.5 3.5 0.5 1.5 -1
-0.5 0.5 1.5 2.5 -1
0.5 1.5 1.5 2.5 -1
1.5 2.5 1.5 2.5 -1
2.5 3.5 1.5 2.5 -1
-0.5 0.5 2.5 3.5 -1
0.5 1.5 2.5 3.5 -1
1.5 2.5 2.5 3.5 -1
2.5 3.5 2.5 3.5 0
END
$map1_text << END
0 0 "0" 0
1 0 "-1" 0
2 0 "-1" 0
3 0 "-1" 0
0 1 "-1" 0
1 1 "-1" 0
2 1 "-1" 0
3 1 "-1" 0
0 2 "-1" 0
1 2 "-1" 0
2 2 "-1" 0
3 2 "-1" 0
0 3 "-1" 0
1 3 "-1" 0
2 3 "-1" 0
3 3 "0" 0
END
$map2 << END
-0.5 0.5 -0.5 0.5 0
0.5 1.5 -0.5 0.5 -1.75
1.5 2.5 -0.5 0.5 -2
2.5 3.5 -0.5 0.5 -2
-0.5 0.5 0.5 1.5 -1.75
0.5 1.5 0.5 1.5 -2
1.5 2.5 0.5 1.5 -2
2.5 3.5 0.5 1.5 -2
-0.5 0.5 1.5 2.5 -2
0.5 1.5 1.5 2.5 -2
1.5 2.5 1.5 2.5 -2
2.5 3.5 1.5 2.5 -1.75
-0.5 0.5 2.5 3.5 -2
0.5 1.5 2.5 3.5 -2
1.5 2.5 2.5 3.5 -1.75
2.5 3.5 2.5 3.5 0
END
$map2_text << END
0 0 "0" 0
1 0 "-1.75" 0
2 0 "-2" 0
3 0 "-2" 0
0 1 "-1.75" 0
1 1 "-2" 0
2 1 "-2" 0
3 1 "-2" 0
0 2 "-2" 0
1 2 "-2" 0
2 2 "-2" 0
3 2 "-1.75" 0
0 3 "-2" 0
1 3 "-2" 0
2 3 "-1.75" 0
3 3 "0" 0
END
$map3 << END
-0.5 0.5 -0.5 0.5 0
0.5 1.5 -0.5 0.5 -2.44
1.5 2.5 -0.5 0.5 -2.94
2.5 3.5 -0.5 0.5 -3
-0.5 0.5 0.5 1.5 -2.44
0.5 1.5 0.5 1.5 -2.88
1.5 2.5 0.5 1.5 -3
2.5 3.5 0.5 1.5 -2.94
-0.5 0.5 1.5 2.5 -2.94
0.5 1.5 1.5 2.5 -3
1.5 2.5 1.5 2.5 -2.88
2.5 3.5 1.5 2.5 -2.44
-0.5 0.5 2.5 3.5 -3
0.5 1.5 2.5 3.5 -2.94
1.5 2.5 2.5 3.5 -2.44
2.5 3.5 2.5 3.5 0
END
$map3_text << END
0 0 "0" 0
1 0 "-2.44" 0
2 0 "-2.94" 0
3 0 "-3" 0
0 1 "-2.44" 0
1 1 "-2.88" 0
2 1 "-3" 0
3 1 "-2.94" 0
0 2 "-2.94" 0
1 2 "-3" 0
2 2 "-2.88" 0
3 2 "-2.44" 0
0 3 "-3" 0
1 3 "-2.94" 0
2 3 "-2.44" 0
3 3 "0" 0
END
$map4 << END
-0.5 0.5 -0.5 0.5 0
0.5 1.5 -0.5 0.5 -6.14
1.5 2.5 -0.5 0.5 -8.35
2.5 3.5 -0.5 0.5 -8.97
-0.5 0.5 0.5 1.5 -6.14
0.5 1.5 0.5 1.5 -7.74
1.5 2.5 0.5 1.5 -8.43
2.5 3.5 0.5 1.5 -8.35
-0.5 0.5 1.5 2.5 -8.35
0.5 1.5 1.5 2.5 -8.43
1.5 2.5 1.5 2.5 -7.74
2.5 3.5 1.5 2.5 -6.14
-0.5 0.5 2.5 3.5 -8.97
0.5 1.5 2.5 3.5 -8.35
1.5 2.5 2.5 3.5 -6.14
2.5 3.5 2.5 3.5 0
END
$map4_text << END
0 0 "0" 0
1 0 "-6.14" 0
2 0 "-8.35" 0
3 0 "-8.97" 0
0 1 "-6.14" 0
1 1 "-7.74" 0
2 1 "-8.43" 0
3 1 "-8.35" 0
0 2 "-8.35" 0
1 2 "-8.43" 0
2 2 "-7.74" 0
3 2 "-6.14" 0
0 3 "-8.97" 0
1 3 "-8.35" 0
2 3 "-6.14" 0
3 3 "0" 0
END
$map5 << END
-0.5 0.5 -0.5 0.5 0
0.5 1.5 -0.5 0.5 -11.37
1.5 2.5 -0.5 0.5 -16.1
2.5 3.5 -0.5 0.5 -17.63
-0.5 0.5 0.5 1.5 -11.37
0.5 1.5 0.5 1.5 -14.56
1.5 2.5 0.5 1.5 -16.12
2.5 3.5 0.5 1.5 -16.1
-0.5 0.5 1.5 2.5 -16.1
0.5 1.5 1.5 2.5 -16.12
1.5 2.5 1.5 2.5 -14.56
2.5 3.5 1.5 2.5 -11.37
-0.5 0.5 2.5 3.5 -17.63
0.5 1.5 2.5 3.5 -16.1
1.5 2.5 2.5 3.5 -11.37
2.5 3.5 2.5 3.5 0
END
$map5_text << END
0 0 "0" 0
1 0 "-11.4" 16777215
2 0 "-16.1" 16777215
3 0 "-17.6" 16777215
0 1 "-11.4" 16777215
1 1 "-14.6" 16777215
2 1 "-16.1" 16777215
3 1 "-16.1" 16777215
0 2 "-16.1" 16777215
1 2 "-16.1" 16777215
2 2 "-14.6" 16777215
3 2 "-11.4" 16777215
0 3 "-17.6" 16777215
1 3 "-16.1" 16777215
2 3 "-11.4" 16777215
3 3 "0" 0
END
$map6 << END
-0.5 0.5 -0.5 0.5 0
0.5 1.5 -0.5 0.5 -14
1.5 2.5 -0.5 0.5 -20
2.5 3.5 -0.5 0.5 -22
-0.5 0.5 0.5 1.5 -14
0.5 1.5 0.5 1.5 -18
1.5 2.5 0.5 1.5 -20
2.5 3.5 0.5 1.5 -20
-0.5 0.5 1.5 2.5 -20
0.5 1.5 1.5 2.5 -20
1.5 2.5 1.5 2.5 -18
2.5 3.5 1.5 2.5 -14
-0.5 0.5 2.5 3.5 -22
0.5 1.5 2.5 3.5 -20
1.5 2.5 2.5 3.5 -14
2.5 3.5 2.5 3.5 0
END
$map6_text << END
0 0 "0" 0
1 0 "-14" 16777215
2 0 "-20" 16777215
3 0 "-22" 16777215
0 1 "-14" 16777215
1 1 "-18" 16777215
2 1 "-20" 16777215
3 1 "-20" 16777215
0 2 "-20" 16777215
1 2 "-20" 16777215
2 2 "-18" 16777215
3 2 "-14" 16777215
0 3 "-22" 16777215
1 3 "-20" 16777215
2 3 "-14" 16777215
3 3 "0" 0
END
set xrange [-0.5:3.5]
set xtics 1
set format x "%.6g"
set yrange [3.5:-0.5]
set ytics 1
set format y "%.6g"
set xlabel "column"
set ylabel "row"
if (format eq "terminal") { unset ylabel; set xlabel "row against column" }
set multiplot
set origin 0.0000, 0.6680
set size 0.5000, 0.3320
set title "sweeps = 1" offset 0,-0.7
if (format eq "terminal") {
plot $map1 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map1 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map1_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.5000, 0.6680
set size 0.5000, 0.3320
set title "sweeps = 2" offset 0,-0.7
if (format eq "terminal") {
plot $map2 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map2 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map2_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.0000, 0.3361
set size 0.5000, 0.3320
set title "sweeps = 3" offset 0,-0.7
if (format eq "terminal") {
plot $map3 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map3 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map3_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.5000, 0.3361
set size 0.5000, 0.3320
set title "sweeps = 10" offset 0,-0.7
if (format eq "terminal") {
plot $map4 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map4 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map4_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.0000, 0.0041
set size 0.5000, 0.3320
set title "sweeps = 30" offset 0,-0.7
if (format eq "terminal") {
plot $map5 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map5 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map5_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.5000, 0.0041
set size 0.5000, 0.3320
set title "sweeps = infinite" offset 0,-0.7
if (format eq "terminal") {
plot $map6 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map6 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map6_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
unset multiplot
