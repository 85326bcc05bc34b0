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
if (!exists("piped") && format ne "terminal") set output "./sweeps." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
339 339
365 365
381 381
777 777
817 817
819 819
825 825
832 832
838 838
841 841
844 844
876 876
END
$series2 << END
309 309
352 352
376 376
709 709
790 789
849 849
END
$series3 << END
406 406
521 521
562 562
799 799
829 828
842 841
END
$series4 << END
457 457
528 528
564 564
794 794
827 827
842 841
END
set xrange [291.99:893.01]
set xtics 100
set format x "%.6g"
set yrange [291.99:893.01]
set ytics 100
set format y "%.6g"
set xlabel "sweeps that the authors logged"
set ylabel "sweeps in redoubt"
if (format eq "terminal") { unset ylabel; set xlabel "sweeps in redoubt against sweeps that the authors logged" }
set multiplot
set origin 0.0000, 0.1215
set size 1.0000, 0.8785
set label "ball" at screen 0.5000, 0.0939 center
plot $series1 with points linecolor "#0072b2" pointtype 7 pointsize 0.6, \
     $series2 with points linecolor "#d55e00" pointtype 4 pointsize 0.6, \
     $series3 with points linecolor "#009e73" pointtype 9 pointsize 0.6, \
     $series4 with points linecolor "#000000" pointtype 12 pointsize 0.6, \
     keyentry with points linecolor "#0072b2" pointtype 7 pointsize 0.6 title "l1" at 0.1923, 0.0386, \
     keyentry with points linecolor "#d55e00" pointtype 4 pointsize 0.6 title "l2" at 0.4050, 0.0386, \
     keyentry with points linecolor "#009e73" pointtype 9 pointsize 0.6 title "kl" at 0.6176, 0.0386, \
     keyentry with points linecolor "#000000" pointtype 12 pointsize 0.6 title "burg" at 0.8303, 0.0386
unset multiplot
