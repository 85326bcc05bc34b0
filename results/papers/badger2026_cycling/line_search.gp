# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,351 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.700in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1053 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,27 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./line_search." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 1
0.02 1.002878
0.04 1.006659
0.06 1.011342
0.08 1.016929
0.1 1.023419
0.12 1.030811
0.14 1.039107
0.16 1.048305
0.18 1.058407
0.2 1.069411
0.22 1.081319
0.24 1.094129
0.26 1.107842
0.28 1.122458
0.3 1.137977
0.32 1.154399
0.34 1.171724
0.36 1.189952
0.38 1.209083
0.4 1.229117
0.42 1.250054
0.44 1.271893
0.46 1.294636
0.48 1.318282
0.5 1.34283
0.52 1.368282
0.54 1.394636
0.56 1.421893
0.58 1.450054
0.6 1.479117
0.62 1.509083
0.64 1.539952
0.66 1.571724
0.68 1.604399
0.7 1.637977
0.72 1.672458
0.74 1.707842
0.76 1.744129
0.78 1.781319
0.8 1.819411
0.82 1.858407
0.84 1.898305
0.86 1.939107
0.88 1.980811
0.9 2.023419
0.92 2.066929
0.94 2.111342
0.96 2.156659
0.98 2.202878
1 2.25
END
set xrange [-0.03:1.03]
set xtics 0.2
set format x "%.6g"
set yrange [0.9625:2.2875]
set ytics 0.2
set format y "%.6g"
set xlabel "step from zero"
set ylabel "sum of squared residuals"
if (format eq "terminal") { unset ylabel; set xlabel "sum of squared residuals against step from zero" }
set multiplot
set origin 0.0000, 0.0114
set size 1.0000, 0.9086
set label "Example 4.1: no step descends" at screen 0.5000, 0.9486 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 4
unset multiplot
