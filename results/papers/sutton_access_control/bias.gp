# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,363 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.792in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1089 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,27 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./bias." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 -8.3849
1 -4.42873
2 -1.59821
3 0.59794
4 2.4476
5 4.07673
6 5.52918
7 6.83751
8 8.0264
9 9.11492
10 10.11806
END
$series2 << END
0 -8.3849
1 -4.42873
2 -1.59821
3 0.59794
4 2.59794
5 4.4476
6 6.07673
7 7.52918
8 8.83751
9 10.0264
10 11.11492
END
$series3 << END
0 -8.3849
1 -4.3849
2 -0.42873
3 2.40179
4 4.59794
5 6.4476
6 8.07673
7 9.52918
8 10.83751
9 12.0264
10 13.11492
END
$series4 << END
0 -8.3849
1 -0.3849
2 3.57127
3 6.40179
4 8.59794
5 10.4476
6 12.07673
7 13.52918
8 14.83751
9 16.0264
10 17.11492
END
set xrange [-0.3:10.3]
set xtics 2
set format x "%.6g"
set yrange [-9.1498946:17.8799146]
set ytics 5
set format y "%.6g"
set xlabel "free servers"
set ylabel "differential value"
if (format eq "terminal") { unset ylabel; set xlabel "differential value against free servers" }
set multiplot
set origin 0.0000, 0.1215
set size 1.0000, 0.8785
set label "priority" at screen 0.5000, 0.0939 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "1" at 0.3009, 0.0386, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "2" at 0.4593, 0.0386, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "4" at 0.6176, 0.0386, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "8" at 0.7760, 0.0386
unset multiplot
