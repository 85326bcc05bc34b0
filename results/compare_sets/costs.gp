# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 780,585 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 6.000in,4.500in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2340,1755 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,45 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./costs." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 -5.976245
0.025 -6.615481
0.05 -7.296006
0.075 -8.020434
0.1 -8.791644
0.125 -9.612816
0.15 -10.487483
0.175 -11.419588
0.2 -12.413558
0.2125 -13.365986
0.225 -14.380088
END
$series2 << END
0 -5.976245
0.02 -6.48441
0.04 -7.01868
0.06 -7.580354
0.08 -8.170837
0.1 -8.791644
0.12 -9.444421
0.14 -10.130954
0.16 -10.853196
0.18 -11.613282
0.2 -12.413558
END
$series3 << END
0 -5.976245
0.021284 -6.516174
0.042647 -7.086155
0.064081 -7.688421
0.085573 -8.325416
0.107115 -8.999813
0.128696 -9.714529
0.150306 -10.47275
0.171934 -11.277959
0.193572 -12.133966
0.209151 -12.993003
END
$series4 << END
0 -5.976245
0.025204 -6.616722
0.050223 -7.314878
0.07499 -8.075132
0.099438 -8.902262
0.123489 -9.801417
0.147061 -10.778105
0.170057 -11.838178
0.192366 -12.987757
0.213841 -14.233084
0.2397 -15.579237
END
$series5 << END
0 -5.976245
0.025078 -6.619647
0.049693 -7.325694
0.073748 -8.096928
0.097154 -8.935482
0.119828 -9.843046
0.14176 -10.82085
0.163248 -11.869667
0.183927 -12.989839
0.203736 -14.181319
0.22262 -15.443717
END
$series6 << END
0 -5.976245
0.025328 -6.613765
0.050745 -7.303614
0.076229 -8.051146
0.101762 -8.862247
0.127329 -9.743419
0.152275 -10.693769
0.178311 -11.698524
0.204478 -12.792658
0.225573 -13.944186
0.24249 -15.167102
END
$series7 << END
0 -5.976245
0.024167 -6.365515
0.050435 -6.811866
0.073636 -7.301997
0.102857 -7.845792
0.135 -8.486065
0.149474 -9.129801
0.165556 -9.907944
0.183529 -10.86489
0.20375 -12.066091
0.226667 -13.61184
END
$series8 << END
0 -5.976245
0.01645 -6.535548
0.0329 -7.117289
0.04935 -7.722821
0.0658 -8.353631
0.08225 -9.011349
0.0987 -9.697776
0.11515 -10.414904
0.1316 -11.164943
0.14805 -11.950357
0.1645 -12.773899
END
$series9 << END
0 -5.976245
0.031889 -6.636884
0.063778 -7.362351
0.095667 -8.159737
0.127556 -9.037276
0.159444 -10.00459
0.186333 -11.03363
0.200722 -12.065596
0.215111 -13.207003
0.2295 -14.476534
0.243889 -15.897386
END
$series10 << END
0 -5.976245
0.008947 -6.186674
0.018889 -6.427477
0.03 -6.705613
0.0425 -7.030305
0.056667 -7.41403
0.072857 -7.874072
0.091538 -8.435036
0.113333 -9.133122
0.139091 -10.023732
0.175 -11.1865
END
$series11 << END
0 -5.976245
0.024342 -6.61126
0.047611 -7.27517
0.070887 -7.980095
0.094172 -8.728818
0.117463 -9.524426
0.13824 -10.358246
0.160053 -11.244
0.181861 -12.186541
0.19607 -13.141635
0.21027 -14.15957
END
set xrange [-0.00731667:0.25120567]
set xtics 0.05
set format x "%.6g"
set yrange [-16.19502023:-5.67861077]
set ytics 2
set format y "%.6g"
set xlabel "mass that nature moves in a step"
set ylabel "worst-case return"
if (format eq "terminal") { unset ylabel; set xlabel "worst-case return against mass that nature moves in a step" }
set multiplot
set origin 0.0000, 0.1436
set size 1.0000, 0.8085
set label "Machine replacement" at screen 0.5000, 0.9692 center
set label "set" at screen 0.5000, 0.1265 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1, \
     $series5 with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 1, \
     $series6 with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 1, \
     $series7 with linespoints linewidth 1.8 linecolor "#56b4e9" dashtype (8,5) pointtype 11 pointsize 0.6 pointinterval 1, \
     $series8 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype (2,4) pointtype 8 pointsize 0.6 pointinterval 1, \
     $series9 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (10,4,2,4) pointtype 13 pointsize 0.6 pointinterval 1, \
     $series10 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (16,5) pointtype 2 pointsize 0.6 pointinterval 1, \
     $series11 with linespoints linewidth 1.8 linecolor "#000000" dashtype solid pointtype 1 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "l1" at 0.1410, 0.0923, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "interval" at 0.3538, 0.0923, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "l2" at 0.5667, 0.0923, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "kl" at 0.7795, 0.0923, \
     keyentry with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 1 title "burg" at 0.1410, 0.0581, \
     keyentry with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 1 title "chi2" at 0.3538, 0.0581, \
     keyentry with linespoints linewidth 1.8 linecolor "#56b4e9" dashtype (8,5) pointtype 11 pointsize 0.6 pointinterval 1 title "cvar" at 0.5667, 0.0581, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype (2,4) pointtype 8 pointsize 0.6 pointinterval 1 title "contamination" at 0.7795, 0.0581, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (10,4,2,4) pointtype 13 pointsize 0.6 pointinterval 1 title "wasserstein" at 0.1410, 0.0239, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (16,5) pointtype 2 pointsize 0.6 pointinterval 1 title "scenarios" at 0.3538, 0.0239, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype solid pointtype 1 pointsize 0.6 pointinterval 1 title "srect" at 0.5667, 0.0239
unset multiplot
