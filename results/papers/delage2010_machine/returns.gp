# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,372 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,2.862in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,1116 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,28 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./returns." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 -5.976245
0.05 -6.615481
0.1 -7.296006
0.15 -8.020434
0.2 -8.791644
0.25 -9.612816
0.3 -10.487483
0.35 -11.419588
0.4 -12.413558
0.45 -13.365986
0.5 -14.380088
0.55 -15.462549
0.6 -16.621123
0.65 -17.864873
0.7 -19.341913
0.75 -20.955378
0.8 -22.722959
0.85 -24.665921
0.9 -26.810137
0.95 -29.182353
1 -31.630282
END
$series2 << END
0 -5.976245
0.05 -6.61126
0.1 -7.27517
0.15 -7.980095
0.2 -8.728818
0.25 -9.524426
0.3 -10.358246
0.35 -11.244
0.4 -12.186541
0.45 -13.141635
0.5 -14.15957
0.55 -15.246991
0.6 -16.411613
0.65 -17.662451
0.7 -19.121874
0.75 -20.713961
0.8 -22.456006
0.85 -24.368622
0.9 -26.476948
0.95 -28.812077
1 -31.274826
END
$series3 << END
0 -5.976245
0.05 -9.441811
0.1 -12.906371
0.15 -16.368599
0.2 -19.827242
0.25 -23.281124
0.3 -26.72914
0.35 -30.170263
0.4 -33.603541
0.45 -36.995623
0.5 -40.38309
0.55 -43.764728
0.6 -47.13936
0.65 -50.505868
0.7 -53.863196
0.75 -57.210362
0.8 -60.546465
0.85 -63.870685
0.9 -67.182288
0.95 -70.480625
1 -73.74695
END
$series4 << END
0 -5.976245
0.05 -9.337204
0.1 -12.662497
0.15 -15.557179
0.2 -17.892281
0.25 -20.028632
0.3 -22.226083
0.35 -24.487745
0.4 -26.816936
0.45 -29.217197
0.5 -31.692315
0.55 -34.24634
0.6 -36.883612
0.65 -39.608602
0.7 -42.425473
0.75 -45.017246
0.8 -47.639652
0.85 -50.358497
0.9 -53.173307
0.95 -56.091046
1 -59.115887
END
set xrange [-0.03:1.03]
set xtics 0.2
set format x "%.6g"
set yrange [-75.78007115:-3.94312385]
set ytics 10
set format y "%.6g"
set xlabel "L1 budget"
set ylabel "worst-case return"
if (format eq "terminal") { unset ylabel; set xlabel "worst-case return against L1 budget" }
set multiplot
set origin 0.0000, 0.0646
set size 0.5000, 0.9354
set title "support = nominal" offset 0,-0.7
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1
set origin 0.5000, 0.0646
set size 0.5000, 0.9354
set title "support = all" offset 0,-0.7
plot $series3 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series4 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "sa" at 0.4714, 0.0377, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "s" at 0.5571, 0.0377
unset multiplot
