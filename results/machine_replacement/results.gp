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
if (!exists("piped") && format ne "terminal") set output "./results." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 -5.976245
0.025 -6.290856
0.05 -6.615481
0.075 -6.950425
0.1 -7.296006
0.125 -7.652559
0.15 -8.020434
0.175 -8.4
0.2 -8.791644
0.225 -9.195773
0.25 -9.612816
0.275 -10.043227
0.3 -10.487483
0.325 -10.946092
0.35 -11.419588
0.375 -11.908543
0.4 -12.413558
0.425 -12.882444
0.45 -13.365986
0.475 -13.864933
0.5 -14.380088
END
$series2 << END
0 -5.976245
0.025 -6.615481
0.05 -7.296006
0.075 -8.020434
0.1 -8.791644
0.125 -9.612816
0.15 -10.487483
0.175 -11.419588
0.2 -12.413558
0.225 -13.365986
0.25 -14.380088
0.275 -15.462549
0.3 -16.621123
0.325 -17.864873
0.35 -19.341913
0.375 -20.955378
0.4 -22.722959
0.425 -24.665921
0.45 -26.810137
0.475 -29.182353
0.5 -31.630282
END
$series3 << END
0 -5.976245
0.025 -6.290856
0.05 -6.61126
0.075 -6.938251
0.1 -7.27517
0.125 -7.622338
0.15 -7.980095
0.175 -8.348797
0.2 -8.728818
0.225 -9.120555
0.25 -9.524426
0.275 -9.935298
0.3 -10.358246
0.325 -10.794306
0.35 -11.244
0.375 -11.707881
0.4 -12.186541
0.425 -12.656612
0.45 -13.141635
0.475 -13.642355
0.5 -14.15957
END
set xrange [-0.015:0.515]
set xtics 0.1
set format x "%.6g"
set yrange [-32.39990311:-5.20662389]
set ytics 5
set format y "%.6g"
set xlabel "radius"
set ylabel "worst-case return"
if (format eq "terminal") { unset ylabel; set xlabel "worst-case return against radius" }
set multiplot
set origin 0.0000, 0.1128
set size 1.0000, 0.8155
set label "Machine replacement" at screen 0.5000, 0.9539 center
set label "set" at screen 0.5000, 0.0871 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "l1" at 0.1900, 0.0359, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "interval" at 0.4751, 0.0359, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "srect" at 0.7602, 0.0359
unset multiplot
