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
if (!exists("piped") && format ne "terminal") set output "./errors." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
1 0.15169005
2 0.10546311
5 0.05185872
10 0.02869718
20 0.01598997
50 0.00651522
100 0.0032774
200 0.00164363
500 0.00065864
1000 0.00032952
END
$series2 << END
1 0.16947079
2 0.17007079
5 0.02240718
10 0.01112164
20 0.00516575
50 0.00204432
100 0.00102216
200 0.00051108
500 0.00020443
1000 0.00010222
END
$series3 << END
1 0.25878928
2 0.22941645
5 0.07669061
10 0.04175674
20 0.02149632
50 0.00882988
100 0.00445865
200 0.00224041
500 0.00089885
1000 0.00044987
END
$series4 << END
1 0.14671435
2 0.102034
5 0.04995345
10 0.02721405
20 0.01522742
50 0.00637731
100 0.00320863
200 0.00160931
500 0.00064492
1000 0.00032266
END
$series5 << END
1 0.16275315
2 0.1638386
5 0.02046593
10 0.00992567
20 0.00458688
50 0.00181503
100 0.00090751
200 0.00045375
500 0.0001815
1000 9.075e-05
END
$series6 << END
1 0.25207164
2 0.22302244
5 0.0739533
10 0.04005881
20 0.02062513
50 0.00847336
100 0.00427862
200 0.00214996
500 0.00086256
1000 0.00043171
END
set xrange [0.812830516164:1230.26877081]
set logscale x
set xtics ("1" 1, "10" 10, "100" 100, "1000" 1000, "" 0.9 1, "" 2 1, "" 3 1, "" 4 1, "" 5 1, "" 6 1, "" 7 1, "" 8 1, "" 9 1, "" 20 1, "" 30 1, "" 40 1, "" 50 1, "" 60 1, "" 70 1, "" 80 1, "" 90 1, "" 200 1, "" 300 1, "" 400 1, "" 500 1, "" 600 1, "" 700 1, "" 800 1, "" 900 1)
set yrange [7.14814978422e-05:0.328548335848]
set logscale y
set ytics ("0.0001" 0.0001, "0.001" 0.001, "0.01" 0.01, "0.1" 0.1, "" 8e-05 1, "" 9e-05 1, "" 0.0002 1, "" 0.0003 1, "" 0.0004 1, "" 0.0005 1, "" 0.0006 1, "" 0.0007 1, "" 0.0008 1, "" 0.0009 1, "" 0.002 1, "" 0.003 1, "" 0.004 1, "" 0.005 1, "" 0.006 1, "" 0.007 1, "" 0.008 1, "" 0.009 1, "" 0.02 1, "" 0.03 1, "" 0.04 1, "" 0.05 1, "" 0.06 1, "" 0.07 1, "" 0.08 1, "" 0.09 1, "" 0.2 1, "" 0.3 1)
set xlabel "iteration"
set ylabel "error in the gain"
if (format eq "terminal") { unset ylabel; set xlabel "error in the gain against iteration" }
set multiplot
set origin 0.0000, 0.0646
set size 0.5000, 0.9354
set title "set = box" offset 0,-0.7
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1
set origin 0.5000, 0.0646
set size 0.5000, 0.9354
set title "set = L2 ball" offset 0,-0.7
plot $series4 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series5 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series6 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "discounted solves" at 0.2308, 0.0377, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "rising horizon" at 0.4484, 0.0377, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "rising discount" at 0.6659, 0.0377
unset multiplot
