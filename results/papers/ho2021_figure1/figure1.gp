# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,392 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,3.015in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,1176 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,30 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./figure1." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 0.2
0.1 0.15
0.2 0.1
0.3 0.05
0.4 0
0.5 0
0.6 0
0.7 0
0.8 0
0.9 0
1 0
1.1 0
1.2 0
1.3 0
1.4 0
1.5 0
1.6 0
1.7 0
1.8 0
1.9 0
2 0
2.1 0
2.2 0
2.3 0
2.4 0
2.5 0
2.6 0
2.7 0
2.8 0
2.9 0
3 0
END
$series2 << END
0 0.3
0.1 0.3
0.2 0.3
0.3 0.3
0.4 0.3
0.5 0.25
0.6 0.2
0.7 0.15
0.8 0.1
0.9 0.05
1 0
1.1 0
1.2 0
1.3 0
1.4 0
1.5 0
1.6 0
1.7 0
1.8 0
1.9 0
2 0
2.1 0
2.2 0
2.3 0
2.4 0
2.5 0
2.6 0
2.7 0
2.8 0
2.9 0
3 0
END
$series3 << END
0 0.4
0.1 0.4
0.2 0.4
0.3 0.4
0.4 0.4
0.5 0.4
0.6 0.4
0.7 0.4
0.8 0.4
0.9 0.4
1 0.4
1.1 0.35
1.2 0.3
1.3 0.25
1.4 0.2
1.5 0.15
1.6 0.1
1.7 0.05
1.8 0
1.9 0
2 0
2.1 0
2.2 0
2.3 0
2.4 0
2.5 0
2.6 0
2.7 0
2.8 0
2.9 0
3 0
END
$series4 << END
0 0.1
0.1 0.15
0.2 0.2
0.3 0.25
0.4 0.3
0.5 0.35
0.6 0.4
0.7 0.45
0.8 0.5
0.9 0.55
1 0.6
1.1 0.65
1.2 0.7
1.3 0.75
1.4 0.8
1.5 0.85
1.6 0.9
1.7 0.95
1.8 1
1.9 1
2 1
2.1 1
2.2 1
2.3 1
2.4 1
2.5 1
2.6 1
2.7 1
2.8 1
2.9 1
3 1
END
$series5 << END
0 0.2
0.1 0.15
0.2 0.1
0.3 0.05
0.4 0
0.5 0
0.6 0
0.7 0
0.8 0
0.9 0
1 0
1.1 0
1.2 0
1.3 0
1.4 0
1.5 0
1.6 0
1.7 0
1.8 0
1.9 0
2 0
2.1 0
2.2 0
2.3 0
2.4 0
2.5 0
2.6 0
2.7 0
2.8 0
2.9 0
3 0
END
$series6 << END
0 0.3
0.1 0.35
0.2 0.4
0.3 0.45
0.4 0.5
0.5 0.4
0.6 0.3
0.7 0.3
0.8 0.3
0.9 0.3
1 0.3
1.1 0.3
1.2 0.3
1.3 0.3
1.4 0.3
1.5 0.3
1.6 0.3
1.7 0.3
1.8 0.3
1.9 0.266667
2 0.233333
2.1 0.2
2.2 0.166667
2.3 0.133333
2.4 0.1
2.5 0.066667
2.6 0.033333
2.7 0
2.8 0
2.9 0
3 0
END
$series7 << END
0 0.3
0.1 0.3
0.2 0.3
0.3 0.3
0.4 0.3
0.5 0.3
0.6 0.3
0.7 0.275
0.8 0.25
0.9 0.225
1 0.2
1.1 0.175
1.2 0.15
1.3 0.125
1.4 0.1
1.5 0.075
1.6 0.05
1.7 0.025
1.8 0
1.9 0
2 0
2.1 0
2.2 0
2.3 0
2.4 0
2.5 0
2.6 0
2.7 0
2.8 0
2.9 0
3 0
END
$series8 << END
0 0.2
0.1 0.2
0.2 0.2
0.3 0.2
0.4 0.2
0.5 0.3
0.6 0.4
0.7 0.425
0.8 0.45
0.9 0.475
1 0.5
1.1 0.525
1.2 0.55
1.3 0.575
1.4 0.6
1.5 0.625
1.6 0.65
1.7 0.675
1.8 0.7
1.9 0.733333
2 0.766667
2.1 0.8
2.2 0.833333
2.3 0.866667
2.4 0.9
2.5 0.933333
2.6 0.966667
2.7 1
2.8 1
2.9 1
3 1
END
set xrange [-0.09:3.09]
set xtics 0.5
set format x "%.6g"
set yrange [-0.03:1.03]
set ytics 0.2
set format y "%.6g"
set xlabel "radius"
set ylabel "nature\047s probability"
if (format eq "terminal") { unset ylabel; set xlabel "nature\047s probability against radius" }
set multiplot
set origin 0.0000, 0.1124
set size 0.5000, 0.8876
set title "example = 5.2" offset 0,-0.7
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 2, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 2, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 2, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 2
set origin 0.5000, 0.1124
set size 0.5000, 0.8876
set title "example = 5.3" offset 0,-0.7
set label "successor" at screen 0.5000, 0.0868 center
plot $series5 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 2, \
     $series6 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 2, \
     $series7 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 2, \
     $series8 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 2, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "1" at 0.4033, 0.0358, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "2" at 0.4802, 0.0358, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "3" at 0.5571, 0.0358, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "4" at 0.6341, 0.0358
unset multiplot
