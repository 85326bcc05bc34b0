# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,352 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,2.708in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,1056 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,27 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./gap." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 0
0.05 0.004221
0.1 0.020836
0.15 0.040339
0.2 0.062826
0.25 0.08839
0.3 0.129237
0.35 0.175589
0.4 0.227018
0.45 0.22435
0.5 0.220519
0.55 0.215559
0.6 0.209511
0.65 0.202422
0.7 0.220039
0.75 0.241417
0.8 0.266953
0.85 0.297299
0.9 0.33319
0.95 0.370276
1 0.355456
END
$series2 << END
0 0
0.05 0.104608
0.1 0.243874
0.15 0.81142
0.2 1.934962
0.25 3.252492
0.3 4.503057
0.35 5.682518
0.4 6.786605
0.45 7.778426
0.5 8.690776
0.55 9.518388
0.6 10.255748
0.65 10.897266
0.7 11.437723
0.75 12.193116
0.8 12.906813
0.85 13.512188
0.9 14.008982
0.95 14.389578
1 14.631063
END
set xrange [-0.03:1.03]
set xtics 0.2
set format x "%.6g"
set yrange [-0.43893189:15.06999489]
set ytics 2
set format y "%.6g"
set xlabel "L1 budget"
set ylabel "return under s, less sa"
if (format eq "terminal") { unset ylabel; set xlabel "return under s, less sa against L1 budget" }
set multiplot
set origin 0.0000, 0.0114
set size 0.5000, 0.9886
set title "support = nominal" offset 0,-0.7
set yrange [-0.01110828:0.38138428]
set ytics 0.05
set format y "%.6g"
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1
set origin 0.5000, 0.0114
set size 0.5000, 0.9886
set title "support = all" offset 0,-0.7
set yrange [-0.43893189:15.06999489]
set ytics 2
set format y "%.6g"
plot $series2 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1
unset multiplot
