# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,322 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,2.477in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,966 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,24 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./limit." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
1 0.0356058
2 0.0239196
5 0.0120572
10 0.0066019
20 0.0034658
50 0.0014292
100 0.000722
200 0.0003629
500 0.0001456
1000 7.29e-05
END
$series2 << END
1 0.4843658
2 0.3229606
5 0.1615017
10 0.0880917
20 0.0461433
50 0.0190002
100 0.0095941
200 0.0048209
500 0.0019341
1000 0.000968
END
$series3 << END
1 0.0513464
2 0.0347174
5 0.0178462
10 0.00985
20 0.0051794
50 0.002138
100 0.0010805
200 0.0005432
500 0.000218
1000 0.0001091
END
$series4 << END
1 0.4544039
2 0.303004
5 0.1515287
10 0.0826521
20 0.0432939
50 0.0178269
100 0.0090017
200 0.0045232
500 0.0018147
1000 0.0009083
END
$series5 << END
1 0.0460888
2 0.0317612
5 0.016467
10 0.0091428
20 0.0048428
50 0.0020089
100 0.001017
200 0.0005117
500 0.0002055
1000 0.0001029
END
$series6 << END
1 0.4685035
2 0.3143716
5 0.1573842
10 0.0858472
20 0.0449676
50 0.0185161
100 0.0093497
200 0.0046981
500 0.0018849
1000 0.0009434
END
set xrange [0.812830516164:1230.26877081]
set logscale x
set xtics ("1" 1, "10" 10, "100" 100, "1000" 1000, "" 0.9 1, "" 2 1, "" 3 1, "" 4 1, "" 5 1, "" 6 1, "" 7 1, "" 8 1, "" 9 1, "" 20 1, "" 30 1, "" 40 1, "" 50 1, "" 60 1, "" 70 1, "" 80 1, "" 90 1, "" 200 1, "" 300 1, "" 400 1, "" 500 1, "" 600 1, "" 700 1, "" 800 1, "" 900 1)
set yrange [5.59827399262e-05:0.63073488126]
set logscale y
set ytics ("0.0001" 0.0001, "0.001" 0.001, "0.01" 0.01, "0.1" 0.1, "" 6e-05 1, "" 7e-05 1, "" 8e-05 1, "" 9e-05 1, "" 0.0002 1, "" 0.0003 1, "" 0.0004 1, "" 0.0005 1, "" 0.0006 1, "" 0.0007 1, "" 0.0008 1, "" 0.0009 1, "" 0.002 1, "" 0.003 1, "" 0.004 1, "" 0.005 1, "" 0.006 1, "" 0.007 1, "" 0.008 1, "" 0.009 1, "" 0.02 1, "" 0.03 1, "" 0.04 1, "" 0.05 1, "" 0.06 1, "" 0.07 1, "" 0.08 1, "" 0.09 1, "" 0.2 1, "" 0.3 1, "" 0.4 1, "" 0.5 1, "" 0.6 1)
set xlabel "t"
set ylabel "error in the gain"
if (format eq "terminal") { unset ylabel; set xlabel "error in the gain against t" }
set multiplot
set origin 0.0000, 0.0745
set size 0.3333, 0.8385
set title "set = contamination 0.4" offset 0,-0.7
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1
set origin 0.3333, 0.0745
set size 0.3333, 0.8385
set title "set = total variation 0.6" offset 0,-0.7
plot $series3 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series4 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1
set origin 0.6667, 0.0745
set size 0.3333, 0.8385
set title "set = KL 0.8" offset 0,-0.7
set label "Scaled values at discount t / (t + 1), and after t steps of the iteration" at screen 0.5000, 0.9441 center
plot $series5 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series6 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "discounted" at 0.4011, 0.0435, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "iterated" at 0.5571, 0.0435
unset multiplot
