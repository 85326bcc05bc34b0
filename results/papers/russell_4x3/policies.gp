# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,882 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,6.785in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,2646 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,67 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./policies." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
set palette defined (0 "#34105c", 1 "#36548e", 2 "#24908c", 3 "#62c864", 4 "#fae83c")
set cbrange [0:1]
unset colorbox
glyph(z) = z < 0.2510 ? "\076" : z < 0.4385 ? "e" : z < 0.6260 ? "\136" : z < 0.8135 ? "\074" : z < 1.0010 ? "v" : ''
set border 15 front
set size ratio 0.7500
$map1 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.25
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.25
0.5 1.5 1.5 2.5 0.25
1.5 2.5 1.5 2.5 0.25
2.5 3.5 1.5 2.5 0.625
END
$map1_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0.36 0 1 16777215
0 2 0.36 0 1 16777215
1 2 0.36 0 1 16777215
2 2 0.36 0 1 16777215
3 2 0 -0.36 1 0
END
$map1_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map2 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.625
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.25
0.5 1.5 1.5 2.5 0.25
1.5 2.5 1.5 2.5 0.25
2.5 3.5 1.5 2.5 0.625
END
$map2_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0 -0.36 1 0
0 2 0.36 0 1 16777215
1 2 0.36 0 1 16777215
2 2 0.36 0 1 16777215
3 2 0 -0.36 1 0
END
$map2_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map3 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.625
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.25
0.5 1.5 1.5 2.5 0.25
1.5 2.5 1.5 2.5 0.625
2.5 3.5 1.5 2.5 0.625
END
$map3_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0 -0.36 1 0
0 2 0.36 0 1 16777215
1 2 0.36 0 1 16777215
2 2 0 -0.36 1 0
3 2 0 -0.36 1 0
END
$map3_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map4 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.625
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.625
0.5 1.5 1.5 2.5 0.25
1.5 2.5 1.5 2.5 0.625
2.5 3.5 1.5 2.5 0.625
END
$map4_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0 -0.36 1 0
0 2 0 -0.36 1 0
1 2 0.36 0 1 16777215
2 2 0 -0.36 1 0
3 2 0 -0.36 1 0
END
$map4_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map5 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.625
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.625
0.5 1.5 1.5 2.5 0.25
1.5 2.5 1.5 2.5 0.625
2.5 3.5 1.5 2.5 0.8125
END
$map5_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0 -0.36 1 0
0 2 0 -0.36 1 0
1 2 0.36 0 1 16777215
2 2 0 -0.36 1 0
3 2 -0.36 0 1 0
END
$map5_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map6 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.625
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.625
0.5 1.5 1.5 2.5 0.8125
1.5 2.5 1.5 2.5 0.625
2.5 3.5 1.5 2.5 0.8125
END
$map6_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0 -0.36 1 0
0 2 0 -0.36 1 0
1 2 -0.36 0 1 0
2 2 0 -0.36 1 0
3 2 -0.36 0 1 0
END
$map6_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map7 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.625
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.625
0.5 1.5 1.5 2.5 0.8125
1.5 2.5 1.5 2.5 0.8125
2.5 3.5 1.5 2.5 0.8125
END
$map7_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 0 -0.36 1 0
0 2 0 -0.36 1 0
1 2 -0.36 0 1 0
2 2 -0.36 0 1 0
3 2 -0.36 0 1 0
END
$map7_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map8 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.8125
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.625
0.5 1.5 1.5 2.5 0.8125
1.5 2.5 1.5 2.5 0.8125
2.5 3.5 1.5 2.5 0.8125
END
$map8_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 -0.36 0 1 0
0 2 0 -0.36 1 0
1 2 -0.36 0 1 0
2 2 -0.36 0 1 0
3 2 -0.36 0 1 0
END
$map8_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
END
$map9 << END
-0.5 0.5 -0.5 0.5 0.25
0.5 1.5 -0.5 0.5 0.25
1.5 2.5 -0.5 0.5 0.25
2.5 3.5 -0.5 0.5 0.4375
-0.5 0.5 0.5 1.5 0.625
1.5 2.5 0.5 1.5 0.8125
2.5 3.5 0.5 1.5 0.4375
-0.5 0.5 1.5 2.5 0.625
0.5 1.5 1.5 2.5 0.8125
1.5 2.5 1.5 2.5 0.8125
2.5 3.5 1.5 2.5 1
END
$map9_arrows << END
0 0 0.36 0 1 16777215
1 0 0.36 0 1 16777215
2 0 0.36 0 1 16777215
0 1 0 -0.36 1 0
2 1 -0.36 0 1 0
0 2 0 -0.36 1 0
1 2 -0.36 0 1 0
2 2 -0.36 0 1 0
3 2 0 0.36 1 0
END
$map9_text << END
3 0 "exit" 16777215
3 1 "exit" 16777215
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
set origin 0.0000, 0.6621
set size 0.3333, 0.3061
set title "r = -2.0000 to -1.6497" offset 0,-0.7
if (format eq "terminal") {
plot $map1 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map1 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map1_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map1_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.3333, 0.6621
set size 0.3333, 0.3061
set title "r = -1.6497 to -1.5643" offset 0,-0.7
if (format eq "terminal") {
plot $map2 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map2 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map2_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map2_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.6667, 0.6621
set size 0.3333, 0.3061
set title "r = -1.5643 to -0.7311" offset 0,-0.7
if (format eq "terminal") {
plot $map3 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map3 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map3_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map3_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.0000, 0.3560
set size 0.3333, 0.3061
set title "r = -0.7311 to -0.4526" offset 0,-0.7
if (format eq "terminal") {
plot $map4 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map4 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map4_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map4_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.3333, 0.3560
set size 0.3333, 0.3061
set title "r = -0.4526 to -0.0850" offset 0,-0.7
if (format eq "terminal") {
plot $map5 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map5 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map5_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map5_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.6667, 0.3560
set size 0.3333, 0.3061
set title "r = -0.0850 to -0.0448" offset 0,-0.7
if (format eq "terminal") {
plot $map6 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map6 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map6_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map6_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.0000, 0.0499
set size 0.3333, 0.3061
set title "r = -0.0448 to -0.0274" offset 0,-0.7
if (format eq "terminal") {
plot $map7 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map7 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map7_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map7_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.3333, 0.0499
set size 0.3333, 0.3061
set title "r = -0.0274 to -0.0221" offset 0,-0.7
if (format eq "terminal") {
plot $map8 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map8 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map8_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map8_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable
}
set origin 0.6667, 0.0499
set size 0.3333, 0.3061
set title "r = -0.0221 to 0.0000" offset 0,-0.7
set label "The optimal policy for each step reward r" at screen 0.5000, 0.9796 center
if (format ne "terminal") set label "action" at screen 0.5000, 0.0385 center
if (format eq "terminal") {
plot $map9 using (($1 + $2) / 2):(($3 + $4) / 2):(glyph($5)) with labels
} else {
plot $map9 using 1:3:1:2:3:4:5 with boxxyerror fillstyle solid 1 linewidth 0.5 linecolor palette, \
     $map9_arrows using ($1 - $5 * $3):($2 - $5 * $4):((1 + $5) * $3):((1 + $5) * $4):6 with vectors head filled size first 0.22, 25 fixed linewidth 1.2 linecolor rgb variable, \
     $map9_text using 1:2:3:4 with labels font sprintf(",%.1f", 0.90 * size) offset 0,0.01 textcolor rgb variable, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#36548e" title "right" at 0.2769, 0.0159, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#29818d" title "exit" at 0.3890, 0.0159, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#43ac78" title "up" at 0.5011, 0.0159, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#88d05a" title "left" at 0.6132, 0.0159, \
     keyentry with boxes fillstyle solid 1 linecolor rgb "#fae83c" title "down" at 0.7253, 0.0159
}
unset multiplot
