# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 910,314 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 7.000in,2.415in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 2730,942 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 120,24 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./queries." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 0.5
0.01 0.49
0.02 0.48
0.03 0.47
0.04 0.46
0.05 0.45
0.06 0.44
0.07 0.43
0.08 0.42
0.09 0.41
0.1 0.4
0.11 0.39
0.12 0.38
0.13 0.37
0.14 0.36
0.15 0.35
0.16 0.34
0.17 0.33
0.18 0.32
0.19 0.31
0.2 0.3
0.21 0.29
0.22 0.28
0.23 0.27
0.24 0.26
0.25 0.25
0.26 0.24
0.27 0.23
0.28 0.22
0.29 0.21
0.3 0.2
0.31 0.19
0.32 0.18
0.33 0.17
0.34 0.16
0.35 0.15
0.36 0.14
0.37 0.13
0.38 0.12
0.39 0.111
0.4 0.11
0.41 0.109
0.42 0.108
0.43 0.107
0.44 0.106
0.45 0.105
0.46 0.104
0.47 0.103
0.48 0.102
0.49 0.101
END
$series2 << END
0 0.5
0.01 0.51
0.02 0.52
0.03 0.53
0.04 0.54
0.05 0.55
0.06 0.56
0.07 0.57
0.08 0.58
0.09 0.59
0.1 0.6
0.11 0.61
0.12 0.62
0.13 0.63
0.14 0.64
0.15 0.65
0.16 0.66
0.17 0.67
0.18 0.68
0.19 0.69
0.2 0.7
0.21 0.71
0.22 0.72
0.23 0.73
0.24 0.74
0.25 0.75
0.26 0.76
0.27 0.77
0.28 0.78
0.29 0.79
0.3 0.8
0.31 0.81
0.32 0.82
0.33 0.83
0.34 0.84
0.35 0.85
0.36 0.86
0.37 0.87
0.38 0.88
0.39 0.89
0.4 0.9
0.41 0.91
0.42 0.92
0.43 0.93
0.44 0.94
0.45 0.95
0.46 0.96
0.47 0.97
0.48 0.98
0.49 0.99
END
$series3 << END
0 1.211111
0.01 1.211111
0.02 1.211111
0.03 1.211111
0.04 1.211111
0.05 1.211111
0.06 1.211111
0.07 1.211111
0.08 1.211111
0.09 1.211111
0.1 1.211111
0.11 1.211111
0.12 1.211111
0.13 1.211111
0.14 1.211111
0.15 1.211111
0.16 1.211111
0.17 1.211111
0.18 1.211111
0.19 1.211111
0.2 1.211111
0.21 1.211111
0.22 1.211111
0.23 1.211111
0.24 1.211111
0.25 1.211111
0.26 1.211111
0.27 1.211111
0.28 1.211111
0.29 1.211111
0.3 1.211111
0.31 1.211111
0.32 1.211111
0.33 1.211111
0.34 1.211111
0.35 1.211111
0.36 1.211111
0.37 1.211111
0.38 1.211111
0.39 1.211
0.4 1.21
0.41 1.209
0.42 1.208
0.43 1.207
0.44 1.206
0.45 1.205
0.46 1.204
0.47 1.203
0.48 1.202
0.49 1.201
END
$series4 << END
0 1.225
0.01 1.225
0.02 1.225
0.03 1.225
0.04 1.225
0.05 1.225
0.06 1.225
0.07 1.225
0.08 1.225
0.09 1.225
0.1 1.225
0.11 1.225
0.12 1.225
0.13 1.225
0.14 1.225
0.15 1.225
0.16 1.225
0.17 1.225
0.18 1.225
0.19 1.225
0.2 1.225
0.21 1.225
0.22 1.225
0.23 1.225
0.24 1.225
0.25 1.225
0.26 1.225
0.27 1.225
0.28 1.225
0.29 1.225
0.3 1.225
0.31 1.225
0.32 1.225
0.33 1.225
0.34 1.225
0.35 1.225
0.36 1.225
0.37 1.225
0.38 1.225
0.39 1.225
0.4 1.225
0.41 1.225
0.42 1.225
0.43 1.225
0.44 1.225
0.45 1.225
0.46 1.225
0.47 1.225
0.48 1.225
0.49 1.225
END
$series5 << END
0 1.291667
0.01 1.291667
0.02 1.291667
0.03 1.291667
0.04 1.291667
0.05 1.291667
0.06 1.291667
0.07 1.291667
0.08 1.291667
0.09 1.291667
0.1 1.291667
0.11 1.291667
0.12 1.291667
0.13 1.291667
0.14 1.291667
0.15 1.291667
0.16 1.291667
0.17 1.291667
0.18 1.291667
0.19 1.291667
0.2 1.291667
0.21 1.291667
0.22 1.291667
0.23 1.291667
0.24 1.291667
0.25 1.291667
0.26 1.291667
0.27 1.291667
0.28 1.291667
0.29 1.291667
0.3 1.291667
0.31 1.291667
0.32 1.291667
0.33 1.291667
0.34 1.291667
0.35 1.291667
0.36 1.291667
0.37 1.291667
0.38 1.291667
0.39 1.291667
0.4 1.291667
0.41 1.291667
0.42 1.291667
0.43 1.291667
0.44 1.291667
0.45 1.291667
0.46 1.291667
0.47 1.291667
0.48 1.291667
0.49 1.291667
END
set xrange [-0.0147:0.5047]
set xtics 0.2
set format x "%.6g"
set yrange [0.06527999:1.32738701]
set ytics 0.2
set format y "%.6g"
set xlabel "half-width d"
set ylabel "value"
if (format eq "terminal") { unset ylabel; set xlabel "value against half-width d" }
set multiplot
set origin 0.0000, 0.1401
set size 0.3333, 0.8599
set title "query = chance of 5" offset 0,-0.7
set yrange [0.07433:1.01667]
set ytics 0.2
set format y "%.6g"
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 4, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 4
set origin 0.3333, 0.1401
set size 0.3333, 0.8599
set title "query = steps to 2,3,5" offset 0,-0.7
set yrange [1.20028:1.22572]
set ytics 0.005
set format y "%.6g"
plot $series3 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 4, \
     $series4 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 4
set origin 0.6667, 0.1401
set size 0.3333, 0.8599
set title "query = steps to 2,3" offset 0,-0.7
set yrange [1.1625003:1.4208337]
set ytics 0.05
set format y "%.6g"
set label "nature" at screen 0.5000, 0.1083 center
plot $series5 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 4, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "worst" at 0.4451, 0.0446, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "best" at 0.5571, 0.0446
unset multiplot
