# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,343 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.638in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1029 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,26 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./chances." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 0.88149947
0.01 0.83249674
0.02 0.76878141
0.03 0.69006583
0.04 0.59870048
0.05 0.5
0.06 0.40129952
0.07 0.30993417
0.08 0.23121859
0.09 0.16750326
0.1 0.11850053
0.11 0.08229085
0.12 0.05633201
0.13 0.03813528
0.14 0.02558942
0.15 0.01704593
END
$series2 << END
0 0.88149947
0.01 0.83249674
0.02 0.76878141
0.03 0.69006583
0.04 0.59870048
0.05 0.5
0.06 0.49
0.07 0.48
0.08 0.47
0.09 0.46
0.1 0.45
0.11 0.44
0.12 0.43
0.13 0.42
0.14 0.41
0.15 0.4
END
set arrow from first 0.05, graph 0 to first 0.05, graph 1 nohead front linecolor "#606060" dashtype (3,3)
set label "a fair coin" font small front at first 0.05, graph 1 center offset 0,0.4
set tmargin 1.5
set xrange [-0.0045:0.1545]
set xtics 0.02
set format x "%.6g"
set yrange [-0.0088876762:0.9074330762]
set ytics 0.2
set format y "%.6g"
set xlabel "doubt in the chance of heads, 0.55"
set ylabel "worst chance of doubling 10"
if (format eq "terminal") { unset ylabel; set xlabel "worst chance of doubling 10 against doubt in the chance of heads, 0.55" }
set multiplot
set origin 0.0000, 0.0701
set size 1.0000, 0.9299
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "nominal policy" at 0.2240, 0.0409, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "robust policy" at 0.6176, 0.0409
unset multiplot
