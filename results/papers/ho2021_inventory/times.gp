# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 598,442 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 4.600in,3.400in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1794,1326 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 108,34 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./times." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
1 0.04682
2 0.12587
3 0.2229
4 1.51153
END
$series2 << END
1 0.00182
2 0.06815
3 0.00805
4 0.14893
END
$series3 << END
1 0.00108
2 0.06671
3 0.01183
4 0.10492
END
set xrange [0.5:4.5]
set xtics ("sa" 1, "weighted sa" 2, "s" 3, "weighted s" 4)
set yrange [0.000869048401373:1.87843668709]
set logscale y
set ytics ("0.001" 0.001, "0.01" 0.01, "0.1" 0.1, "1" 1, "" 0.0009 1, "" 0.002 1, "" 0.003 1, "" 0.004 1, "" 0.005 1, "" 0.006 1, "" 0.007 1, "" 0.008 1, "" 0.009 1, "" 0.02 1, "" 0.03 1, "" 0.04 1, "" 0.05 1, "" 0.06 1, "" 0.07 1, "" 0.08 1, "" 0.09 1, "" 0.2 1, "" 0.3 1, "" 0.4 1, "" 0.5 1, "" 0.6 1, "" 0.7 1, "" 0.8 1, "" 0.9 1)
set xlabel "L1 set"
set ylabel "seconds"
if (format eq "terminal") { unset ylabel; set xlabel "seconds against L1 set" }
set multiplot
set origin 0.0000, 0.1448
set size 1.0000, 0.8552
set label "method" at screen 0.5000, 0.1222 center
plot $series1 with points linecolor "#0072b2" pointtype 7 pointsize 0.6, \
     $series2 with points linecolor "#d55e00" pointtype 4 pointsize 0.6, \
     $series3 with points linecolor "#009e73" pointtype 9 pointsize 0.6, \
     keyentry with points linecolor "#0072b2" pointtype 7 pointsize 0.6 title "VI, the paper\047s stop" at 0.2157, 0.0769, \
     keyentry with points linecolor "#d55e00" pointtype 4 pointsize 0.6 title "VI, certified stop" at 0.5870, 0.0769, \
     keyentry with points linecolor "#009e73" pointtype 9 pointsize 0.6 title "PPI" at 0.2157, 0.0317
unset multiplot
