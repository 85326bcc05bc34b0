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
100 -9.140759 -1.735905
300 -8.2512505 -2.038533
1000 -7.4483355 -3.994142
3000 -6.9549495 -4.9248925
10000 -6.4524975 -5.3819515
30000 -6.341431 -5.706269
100000 -6.1855685 -5.77709
END
$series1 << END
100 -5.04328
300 -5.05523
1000 -5.659925
3000 -5.795285
10000 -5.941655
30000 -6.01516
100000 -5.985585
END
$series2_band << END
100 -9.329621 -5.97624
300 -8.9054175 -5.97624
1000 -7.1491095 -5.97624
3000 -6.0995145 -5.97624
10000 -6.0756 -5.97624
30000 -6.0756 -5.97624
100000 -5.981208 -5.97624
END
$series2 << END
100 -7.18858
300 -6.55389
1000 -6.0756
3000 -5.97624
10000 -5.97624
30000 -5.97624
100000 -5.97624
END
$series3_band << END
100 -82.7390185 -60.024595
300 -60.5465585 -40.597366
1000 -30.2184345 -20.780429
3000 -16.8629725 -12.880054
10000 -10.7919635 -9.3886255
30000 -8.6424385 -7.962214
100000 -7.412334 -6.9511425
END
$series3 << END
100 -68.75641
300 -53.303
1000 -25.62884
3000 -14.572435
10000 -10.131895
30000 -8.27275
100000 -7.178275
END
$series4_band << END
100 -22.879377 -16.6253635
300 -17.886775 -11.77384
1000 -11.6191725 -5.97624
3000 -6.61876 -5.97624
10000 -6.0756 -5.97624
30000 -6.0756 -5.97624
100000 -5.981208 -5.97624
END
$series4 << END
100 -17.84442
300 -15.87535
1000 -6.665065
3000 -6.0756
10000 -5.97624
30000 -5.97624
100000 -5.97624
END
$series5_band << END
100 -77.755191 -55.919939
300 -51.236985 -32.6038025
1000 -24.217235 -17.341109
3000 -14.629456 -11.195326
10000 -9.8824665 -8.485283
30000 -8.139026 -7.435894
100000 -7.131879 -6.6655865
END
$series5 << END
100 -63.462465
300 -39.987025
1000 -20.807375
3000 -12.72478
10000 -9.24908
30000 -7.753465
100000 -6.910975
END
$series6_band << END
100 -19.0874695 -11.61419
300 -13.8479645 -10.942423
1000 -7.14203 -5.97624
3000 -6.61876 -5.97624
10000 -6.0756 -5.97624
30000 -6.0756 -5.97624
100000 -6.0756 -5.97624
END
$series6 << END
100 -12.81161
300 -12.20087
1000 -6.0756
3000 -6.0756
10000 -6.0756
30000 -5.97624
100000 -5.97624
END
$series7_band << END
100 -71.726585 -46.2261785
300 -47.246035 -28.1812665
1000 -22.958174 -16.1568945
3000 -13.976115 -10.614259
10000 -9.771385 -8.409396
30000 -8.2223755 -7.3703885
100000 -7.173235 -6.645684
END
$series7 << END
100 -57.068115
300 -35.733945
1000 -19.588455
3000 -12.34992
10000 -9.18741
30000 -7.75338
100000 -6.92128
END
$series8_band << END
100 -18.4668255 -11.608147
300 -13.877668 -10.47603
1000 -7.286098 -5.97624
3000 -6.61876 -5.97624
10000 -6.0756 -5.97624
30000 -6.0756 -5.97624
100000 -5.97624 -5.97624
END
$series8 << END
100 -13.20625
300 -12.20087
1000 -6.0756
3000 -5.97624
10000 -5.97624
30000 -5.97624
100000 -5.97624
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
