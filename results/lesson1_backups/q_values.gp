# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,411 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,3.162in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1233 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,31 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./q_values." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 2.17
0.05 2.0575
0.1 1.945
0.15 1.8325
0.2 1.72
0.25 1.6975
0.3 1.675
0.35 1.6525
0.4 1.63
0.45 1.6075
0.5 1.585
0.55 1.5625
0.6 1.54
0.65 1.5175
0.7 1.495
0.75 1.4725
0.8 1.45
0.85 1.4275
0.9 1.405
0.95 1.3825
1 1.36
1.05 1.3375
1.1 1.315
1.15 1.2925
1.2 1.27
1.25 1.2475
1.3 1.225
1.35 1.2025
1.4 1.18
1.45 1.1575
1.5 1.135
1.55 1.1125
1.6 1.09
1.65 1.0675
1.7 1.045
1.75 1.0225
1.8 1
1.85 1
1.9 1
1.95 1
2 1
END
$series2 << END
0 3.83
0.05 3.7175
0.1 3.605
0.15 3.4925
0.2 3.38
0.25 3.2675
0.3 3.155
0.35 3.0425
0.4 2.93
0.45 2.8175
0.5 2.705
0.55 2.5925
0.6 2.48
0.65 2.3675
0.7 2.255
0.75 2.1425
0.8 2.03
0.85 1.9175
0.9 1.805
0.95 1.6925
1 1.58
1.05 1.4675
1.1 1.355
1.15 1.2425
1.2 1.13
1.25 1.0175
1.3 0.905
1.35 0.7925
1.4 0.68
1.45 0.6575
1.5 0.635
1.55 0.6125
1.6 0.59
1.65 0.5675
1.7 0.545
1.75 0.5225
1.8 0.5
1.85 0.5
1.9 0.5
1.95 0.5
2 0.5
END
$series3 << END
0 3.69
0.05 3.5775
0.1 3.465
0.15 3.3525
0.2 3.24
0.25 3.1275
0.3 3.015
0.35 2.9025
0.4 2.79
0.45 2.6775
0.5 2.565
0.55 2.4525
0.6 2.34
0.65 2.2275
0.7 2.115
0.75 2.0025
0.8 1.89
0.85 1.7775
0.9 1.665
0.95 1.5525
1 1.44
1.05 1.3275
1.1 1.215
1.15 1.1025
1.2 0.99
1.25 0.8775
1.3 0.765
1.35 0.6525
1.4 0.54
1.45 0.4275
1.5 0.315
1.55 0.2025
1.6 0.09
1.65 0.0675
1.7 0.045
1.75 0.0225
1.8 0
1.85 0
1.9 0
1.95 0
2 0
END
$series4 << END
0 1.62
0.05 1.5075
0.1 1.395
0.15 1.2825
0.2 1.17
0.25 1.0575
0.3 0.945
0.35 0.8325
0.4 0.72
0.45 0.6075
0.5 0.495
0.55 0.3825
0.6 0.27
0.65 0.2475
0.7 0.225
0.75 0.2025
0.8 0.18
0.85 0.1575
0.9 0.135
0.95 0.1125
1 0.09
1.05 0.0675
1.1 0.045
1.15 0.0225
1.2 0
1.25 0
1.3 0
1.35 0
1.4 0
1.45 0
1.5 0
1.55 0
1.6 0
1.65 0
1.7 0
1.75 0
1.8 0
1.85 0
1.9 0
1.95 0
2 0
END
$series5 << END
0 2.54
0.05 2.4275
0.1 2.315
0.15 2.2025
0.2 2.09
0.25 2.0675
0.3 2.045
0.35 2.0225
0.4 2
0.45 2
0.5 2
0.55 2
0.6 2
0.65 2
0.7 2
0.75 2
0.8 2
0.85 2
0.9 2
0.95 2
1 2
1.05 2
1.1 2
1.15 2
1.2 2
1.25 2
1.3 2
1.35 2
1.4 2
1.45 2
1.5 2
1.55 2
1.6 2
1.65 2
1.7 2
1.75 2
1.8 2
1.85 2
1.9 2
1.95 2
2 2
END
$series6 << END
0 3.16
0.05 3.0475
0.1 2.935
0.15 2.8225
0.2 2.71
0.25 2.5975
0.3 2.485
0.35 2.3725
0.4 2.26
0.45 2.1475
0.5 2.035
0.55 1.9225
0.6 1.81
0.65 1.6975
0.7 1.585
0.75 1.4725
0.8 1.36
0.85 1.3375
0.9 1.315
0.95 1.2925
1 1.27
1.05 1.2475
1.1 1.225
1.15 1.2025
1.2 1.18
1.25 1.1575
1.3 1.135
1.35 1.1125
1.4 1.09
1.45 1.0675
1.5 1.045
1.55 1.0225
1.6 1
1.65 1
1.7 1
1.75 1
1.8 1
1.85 1
1.9 1
1.95 1
2 1
END
set arrow from first 0.515556, graph 0 to first 0.515556, graph 1 nohead front linecolor "#606060" dashtype (3,3)
set label "state 2 flips" font small front at first 0.515556, graph 1 center offset 0,0.4
set label "" font small front at first 0.515556, first 2 point pointtype 6 pointsize 1.1 linewidth 1.5 offset 0.6,0.6
set arrow from first 1.122222, graph 0 to first 1.122222, graph 1 nohead front linecolor "#606060" dashtype (3,3)
set label "state 0 flips" font small front at first 1.122222, graph 1 center offset 0,0.4
set label "" font small front at first 1.122222, first 1.3050005 point pointtype 6 pointsize 1.1 linewidth 1.5 offset 0.6,0.6
set tmargin 1.5
set xrange [-0.06:2.06]
set xtics 0.5
set format x "%.6g"
set yrange [-0.1149:3.9449]
set ytics 1
set format y "%.6g"
set xlabel "L1 radius"
set ylabel "Q"
if (format eq "terminal") { unset ylabel; set xlabel "Q against L1 radius" }
set multiplot
set origin 0.0000, 0.1560
set size 1.0000, 0.7757
set label "Worst-case Q after one backup" at screen 0.5000, 0.9561 center
set label "state, action" at screen 0.5000, 0.1316 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 3, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 3, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 3, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 3, \
     $series5 with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 3, \
     $series6 with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 3, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "0, 0" at 0.1923, 0.0829, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "0, 1" at 0.4050, 0.0829, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "1, 0" at 0.6176, 0.0829, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "1, 1" at 0.8303, 0.0829, \
     keyentry with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 1 title "2, 0" at 0.1923, 0.0341, \
     keyentry with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 1 title "2, 1" at 0.4050, 0.0341
unset multiplot
