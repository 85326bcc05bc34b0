# Redraw the figure with: gnuplot THIS_FILE
set encoding utf8
set terminal svg size 692,400 font "sans-serif,13" noenhanced background "white"
if (!exists("piped")) set output "./results.svg"
set border 3 linecolor "#404040"
set tics nomirror out scale 0.6
set grid linetype 1 linecolor "#e8e8e8"
set key outside right top Left reverse samplen 3.5 spacing 1.3
set key title "set"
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
set title "Machine replacement"
set xlabel "radius"
set ylabel "worst-case return"
set autoscale yfix
set offsets 0, 0, graph 0.04, graph 0.04
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "l1", \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "interval", \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "srect"
