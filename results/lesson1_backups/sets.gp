# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,391 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,3.008in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1173 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,30 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./sets." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 3.16
0.025 3.10375
0.05 3.0475
0.075 2.99125
0.1 2.935
0.125 2.87875
0.15 2.8225
0.175 2.76625
0.2 2.71
0.225 2.65375
0.25 2.5975
0.275 2.54125
0.3 2.485
0.325 2.42875
0.35 2.3725
0.375 2.31625
0.4 2.26
0.425 2.20375
0.45 2.1475
0.475 2.09125
0.5 2.035
0.525 2
0.55 2
0.575 2
0.6 2
0.625 2
0.65 2
0.675 2
0.7 2
0.725 2
0.75 2
0.775 2
0.8 2
0.825 2
0.85 2
0.875 2
0.9 2
0.925 2
0.95 2
0.975 2
1 2
END
$series2 << END
0 3.16
0.025 3.0475
0.05 2.935
0.075 2.8225
0.1 2.71
0.125 2.5975
0.15 2.485
0.175 2.3725
0.2 2.26
0.225 2.1475
0.25 2.035
0.275 2
0.3 2
0.325 2
0.35 2
0.375 2
0.4 2
0.425 2
0.45 2
0.475 2
0.5 2
0.525 2
0.55 2
0.575 2
0.6 2
0.625 2
0.65 2
0.675 2
0.7 2
0.725 2
0.75 2
0.775 2
0.8 2
0.825 2
0.85 2
0.875 2
0.9 2
0.925 2
0.95 2
0.975 2
1 2
END
$series3 << END
0 3.16
0.025 3.10375
0.05 3.0475
0.075 2.99125
0.1 2.935
0.125 2.87875
0.15 2.8225
0.175 2.76625
0.2 2.71
0.225 2.65375
0.25 2.5975
0.275 2.54125
0.3 2.5125
0.325 2.484375
0.35 2.45625
0.375 2.428125
0.4 2.4
0.425 2.371875
0.45 2.34375
0.475 2.315625
0.5 2.2875
0.525 2.259375
0.55 2.23125
0.575 2.203125
0.6 2.175
0.625 2.146875
0.65 2.11875
0.675 2.090625
0.7 2.080833
0.725 2.071458
0.75 2.062083
0.775 2.052708
0.8 2.043333
0.825 2.033958
0.85 2.024583
0.875 2.015208
0.9 2.005833
0.925 2
0.95 2
0.975 2
1 2
END
set xrange [-0.03:1.03]
set xtics 0.2
set format x "%.6g"
set yrange [1.9652:3.1948]
set ytics 0.2
set format y "%.6g"
set xlabel "radius"
set ylabel "new value of state 2"
if (format eq "terminal") { unset ylabel; set xlabel "new value of state 2 against radius" }
set multiplot
set origin 0.0000, 0.1128
set size 1.0000, 0.8155
set label "Three sets, one backup" at screen 0.5000, 0.9539 center
set label "set" at screen 0.5000, 0.0871 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 3, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 3, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 3, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "l1" at 0.1900, 0.0359, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "interval" at 0.4751, 0.0359, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "srect" at 0.7602, 0.0359
unset multiplot
