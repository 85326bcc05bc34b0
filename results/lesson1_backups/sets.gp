# Redraw the figure with: gnuplot THIS_FILE
set encoding utf8
set terminal svg size 692,400 font "sans-serif,13" noenhanced background "white"
if (!exists("piped")) set output "./sets.svg"
set border 3 linecolor "#404040"
set tics nomirror out scale 0.6
set grid linetype 1 linecolor "#e8e8e8"
set key outside right top Left reverse samplen 3.5 spacing 1.3
set key title "set"
$series1 << END
0 3.16
0.025 3.10375
0.05 3.0475
0.075 2.99125
0.1 2.935
0.125 2.87875
0.15 2.8225
0.175 2.76625
0.2 2.71
0.225 2.65375
0.25 2.5975
0.275 2.54125
0.3 2.485
0.325 2.42875
0.35 2.3725
0.375 2.31625
0.4 2.26
0.425 2.20375
0.45 2.1475
0.475 2.09125
0.5 2.035
0.525 2
0.55 2
0.575 2
0.6 2
0.625 2
0.65 2
0.675 2
0.7 2
0.725 2
0.75 2
0.775 2
0.8 2
0.825 2
0.85 2
0.875 2
0.9 2
0.925 2
0.95 2
0.975 2
1 2
END
$series2 << END
0 3.16
0.025 3.0475
0.05 2.935
0.075 2.8225
0.1 2.71
0.125 2.5975
0.15 2.485
0.175 2.3725
0.2 2.26
0.225 2.1475
0.25 2.035
0.275 2
0.3 2
0.325 2
0.35 2
0.375 2
0.4 2
0.425 2
0.45 2
0.475 2
0.5 2
0.525 2
0.55 2
0.575 2
0.6 2
0.625 2
0.65 2
0.675 2
0.7 2
0.725 2
0.75 2
0.775 2
0.8 2
0.825 2
0.85 2
0.875 2
0.9 2
0.925 2
0.95 2
0.975 2
1 2
END
$series3 << END
0 3.16
0.025 3.10375
0.05 3.0475
0.075 2.99125
0.1 2.935
0.125 2.87875
0.15 2.8225
0.175 2.76625
0.2 2.71
0.225 2.65375
0.25 2.5975
0.275 2.54125
0.3 2.5125
0.325 2.484375
0.35 2.45625
0.375 2.428125
0.4 2.4
0.425 2.371875
0.45 2.34375
0.475 2.315625
0.5 2.2875
0.525 2.259375
0.55 2.23125
0.575 2.203125
0.6 2.175
0.625 2.146875
0.65 2.11875
0.675 2.090625
0.7 2.080833
0.725 2.071458
0.75 2.062083
0.775 2.052708
0.8 2.043333
0.825 2.033958
0.85 2.024583
0.875 2.015208
0.9 2.005833
0.925 2
0.95 2
0.975 2
1 2
END
set title "Three sets, one backup"
set xlabel "radius"
set ylabel "new value of state 2"
set autoscale yfix
set offsets 0, 0, graph 0.04, graph 0.04
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 3 title "l1", \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 3 title "interval", \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 3 title "srect"
