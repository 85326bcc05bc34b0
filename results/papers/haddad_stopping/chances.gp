# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,363 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.792in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1089 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,27 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./chances." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
2 0.7
3 0.7
4 0.7
5 0.7
6 0.7
7 0.7
8 0.7
9 0.7
10 0.7
11 0.7
12 0.7
13 0.7
14 0.7
15 0.7
16 0.7
17 0.7
18 0.7
19 0.7
20 0.7
END
$series2 << END
2 0.69863
3 0.69311
4 0.68201
5 0.65842
6 0.61129
7 0.51642
8 0.32572
9 0.00667
10 0.00137
11 0
12 0
13 0
14 0
15 0
16 0
17 0
18 0
19 0
20 0
END
$series3 << END
2 0.69983
3 0.69924
4 0.69815
5 0.69585
6 0.69109
7 0.68161
8 0.66255
9 0.62425
10 0.54751
11 0.39405
12 0.08695
13 0.00017
14 9e-05
15 0
16 0
17 0
18 0
19 0
20 0
END
set xrange [1.46:20.54]
set xtics 5
set format x "%.6g"
set yrange [-0.02:0.75]
set ytics 0.1
set format y "%.6g"
set xlabel "N"
set ylabel "reported chance of the target"
if (format eq "terminal") { unset ylabel; set xlabel "reported chance of the target against N" }
set multiplot
set origin 0.0000, 0.1215
set size 1.0000, 0.8785
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "certified" at 0.1697, 0.0939, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "change below 1e-3" at 0.6176, 0.0939, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "change below 1e-4" at 0.1697, 0.0386
unset multiplot
