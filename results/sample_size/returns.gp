# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,740 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,5.692in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,2220 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,56 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./returns." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1_band << END
100 -9.1411 -1.73555
300 -8.2516 -2.0381
1000 -7.44805 -3.994
3000 -6.9552 -4.92475
10000 -6.4524 -5.382
30000 -6.34145 -5.7067
100000 -6.18565 -5.77695
END
$series1 << END
100 -5.043
300 -5.0555
1000 -5.66
3000 -5.7955
10000 -5.942
30000 -6.015
100000 -5.9855
END
$series2_band << END
100 -9.6102 -5.976
300 -9.343 -5.976
1000 -7.1491 -5.976
3000 -6.0999 -5.976
10000 -6.076 -5.976
30000 -6.076 -5.976
100000 -5.981 -5.976
END
$series2 << END
100 -7.284
300 -6.554
1000 -6.076
3000 -5.976
10000 -5.976
30000 -5.976
100000 -5.976
END
$series3_band << END
100 -82.7388 -60.02505
300 -60.54635 -40.59745
1000 -30.21805 -20.7802
3000 -16.8628 -12.8799
10000 -10.79195 -9.3887
30000 -8.64285 -7.9619
100000 -7.41235 -6.95135
END
$series3 << END
100 -68.7565
300 -53.303
1000 -25.629
3000 -14.5725
10000 -10.132
30000 -8.2725
100000 -7.1785
END
$series4_band << END
100 -35.2257 -11.5591
300 -23.1651 -10.967
1000 -11.614 -5.976
3000 -6.619 -5.976
10000 -6.076 -5.976
30000 -6.076 -5.976
100000 -5.981 -5.976
END
$series4 << END
100 -18.984
300 -12.4
1000 -6.619
3000 -6.076
10000 -5.976
30000 -5.976
100000 -5.976
END
$series5_band << END
100 -77.75535 -55.9199
300 -51.2369 -32.60345
1000 -24.21715 -17.34135
3000 -14.62935 -11.19565
10000 -9.8824 -8.485
30000 -8.1393 -7.4361
100000 -7.1322 -6.66545
END
$series5 << END
100 -63.4625
300 -39.987
1000 -20.8075
3000 -12.7245
10000 -9.249
30000 -7.7535
100000 -6.911
END
$series6_band << END
100 -27.3418 -11.614
300 -13.84775 -10.94245
1000 -7.142 -5.976
3000 -6.619 -5.976
10000 -6.076 -5.976
30000 -6.076 -5.976
100000 -6.076 -5.976
END
$series6 << END
100 -12.8115
300 -12.201
1000 -6.076
3000 -6.076
10000 -6.076
30000 -5.976
100000 -5.976
END
$series7_band << END
100 -71.72665 -46.22615
300 -47.2465 -28.18165
1000 -22.95845 -16.15665
3000 -13.976 -10.6146
10000 -9.7713 -8.40905
30000 -8.2221 -7.37035
100000 -7.1732 -6.64525
END
$series7 << END
100 -57.068
300 -35.734
1000 -19.5885
3000 -12.35
10000 -9.1875
30000 -7.7535
100000 -6.9215
END
$series8_band << END
100 -30.45645 -11.48595
300 -14.55185 -10.476
1000 -7.284 -5.976
3000 -6.619 -5.976
10000 -6.076 -5.976
30000 -6.076 -5.976
100000 -5.976 -5.976
END
$series8 << END
100 -12.581
300 -12.0025
1000 -6.076
3000 -5.976
10000 -5.976
30000 -5.976
100000 -5.976
END
set arrow from graph 0, first -5.97624482761 to graph 1, first -5.97624482761 nohead front linecolor "#606060" dashtype (3,3)
set label "optimum" font small front at graph 1, first -5.97624482761 right offset 0,0.5
set xrange [100:100000]
set logscale x
set xtics ("100" 100.00000001, "1000" 1000, "10000" 10000, "100000" 99999.99999, "" 200 1, "" 300 1, "" 400 1, "" 500 1, "" 600 1, "" 700 1, "" 800 1, "" 900 1, "" 2000 1, "" 3000 1, "" 4000 1, "" 5000 1, "" 6000 1, "" 7000 1, "" 8000 1, "" 9000 1, "" 20000 1, "" 30000 1, "" 40000 1, "" 50000 1, "" 60000 1, "" 70000 1, "" 80000 1, "" 90000 1)
set yrange [-29.8812241381:0]
set ytics 5
set format y "%.6g"
set xlabel "steps in the log"
set ylabel "return"
if (format eq "terminal") { unset ylabel; set xlabel "return against steps in the log" }
set multiplot
set origin 0.0000, 0.5298
set size 0.5000, 0.4702
set title "method = nominal" offset 0,-0.7
plot $series2_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#d55e00", \
     $series1_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#0072b2", \
     $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1
set origin 0.5000, 0.5298
set size 0.5000, 0.4702
set title "method = weissman" offset 0,-0.7
plot $series4_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#d55e00", \
     $series3_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#0072b2", \
     $series3 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series4 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1
set origin 0.0000, 0.0595
set size 0.5000, 0.4702
set title "method = clopper-pearson" offset 0,-0.7
plot $series6_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#d55e00", \
     $series5_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#0072b2", \
     $series5 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series6 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1
set origin 0.5000, 0.0595
set size 0.5000, 0.4702
set title "method = dirichlet" offset 0,-0.7
plot $series8_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#d55e00", \
     $series7_band with filledcurves fillstyle transparent solid 0.2 noborder linecolor "#0072b2", \
     $series7 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series8 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "promised" at 0.4187, 0.0460, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "realised" at 0.5571, 0.0460, \
     keyentry with boxes fillstyle transparent solid 0.2 noborder linecolor "#404040" title "5\045 to 95\045 quantiles, around the median" at 0.3560, 0.0189
unset multiplot
