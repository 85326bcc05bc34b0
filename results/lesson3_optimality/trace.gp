# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,371 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.854in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1113 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,28 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./trace." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
1 19.5
2 17.34
3 16.3252
4 16.109416
5 16.108936
6 16.101945
7 16.10193
8 16.101703
9 16.101703
10 16.101695
END
$series2 << END
1 10.5
2 10.86
3 16.0588
4 16.061464
5 16.100305
6 16.100391
7 16.10165
8 16.101653
9 16.101693
10 16.101694
END
$series3 << END
1 1.5
2 2.76
3 4.1032
4 5.301424
5 6.381744
6 7.353686
7 8.228496
8 9.015815
9 9.724403
10 10.362132
END
set xrange [0.73:10.27]
set xtics 2
set format x "%.6g"
set yrange [0.96:20.04]
set ytics 5
set format y "%.6g"
set xlabel "sweep"
set ylabel "mean value of the two states"
if (format eq "terminal") { unset ylabel; set xlabel "mean value of the two states against sweep" }
set multiplot
set origin 0.0000, 0.0648
set size 1.0000, 0.8596
set label "Value iteration and its bounds" at screen 0.5000, 0.9514 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "upper" at 0.2172, 0.0378, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "lower" at 0.4842, 0.0378, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "iterate" at 0.7511, 0.0378
unset multiplot
