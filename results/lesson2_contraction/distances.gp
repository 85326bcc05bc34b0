# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,431 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,3.315in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1293 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,33 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./distances." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 200
1 200
2 200
3 199
4 199
5 199
6 199
7 199
8 199
9 199
10 199
11 199
12 199
13 199
14 199
15 199
16 199
17 199
18 199
19 199
20 199
21 199
22 199
23 199
24 199
25 199
26 199
27 199
28 199
29 199
30 199
END
$series2 << END
0 200
1 200
2 200
3 199
4 199
5 199
6 199
7 199
8 199
9 199
10 199
11 199
12 199
13 199
14 199
15 199
16 199
17 199
18 199
19 199
20 199
21 199
22 199
23 199
24 199
25 199
26 199
27 199
28 199
29 199
30 199
END
$series4 << END
0 200
1 180
2 162
3 144.99
4 130.41
5 117.288
6 105.4782
7 94.84938
8 85.283442
9 76.674098
10 68.925688
11 61.952119
12 55.675907
13 50.027317
14 44.943585
15 40.368226
16 36.250404
17 32.544363
18 29.208927
19 26.207034
20 23.505331
21 21.073798
22 18.885418
23 16.915876
24 15.143289
25 13.54796
26 12.112164
27 10.819947
28 9.656953
29 8.610257
30 7.668232
END
$series5 << END
0 200
1 171
2 145.395
3 129.51585
4 115.953282
5 103.10728
6 92.796265
7 83.264687
8 74.799553
9 67.168575
10 60.31693
11 54.154561
12 48.614807
13 43.633751
14 39.155302
15 35.128644
16 31.508223
17 28.253044
18 25.326263
19 22.694747
20 20.32871
21 18.201368
22 16.288642
23 14.568879
24 13.022613
25 11.63234
26 10.382325
27 9.258415
28 8.247891
29 7.339312
30 6.522395
END
$series6 << END
0 200
1 162
2 127.98
3 112.6008
4 99.005976
5 85.601626
6 76.937193
7 68.09818
8 60.90431
9 54.241726
10 48.408007
11 43.153456
12 38.480765
13 34.299268
14 30.568048
15 27.233897
16 24.256455
17 21.596703
18 19.221075
19 17.099062
20 15.203646
21 13.510601
22 11.998328
23 10.647522
24 9.440943
25 8.36319
26 7.40051
27 6.540615
28 5.772532
29 5.086456
30 4.473634
END
$series7 << END
0 200
1 171
2 145.395
3 129.51585
4 115.953282
5 103.10728
6 92.796265
7 83.264687
8 74.799553
9 67.168575
10 60.31693
11 54.154561
12 48.614807
13 43.633751
14 39.155302
15 35.128644
16 31.508223
17 28.253044
18 25.326263
19 22.694747
20 20.32871
21 18.201368
22 16.288642
23 14.568879
24 13.022613
25 11.63234
26 10.382325
27 9.258415
28 8.247891
29 7.339312
30 6.522395
END
set xrange [-0.9:30.9]
set xtics 5
set format x "%.6g"
set yrange [3.99162159988:224.151207125]
set logscale y
set ytics ("5" 5, "10" 10, "20" 20, "50" 50, "100" 100, "200" 200)
set xlabel "sweep"
set ylabel "distance between the guesses"
if (format eq "terminal") { unset ylabel; set xlabel "distance between the guesses against sweep" }
set multiplot
set origin 0.0000, 0.1952
set size 1.0000, 0.7397
set label "Robust operators contract too" at screen 0.5000, 0.9582 center
set label "case" at screen 0.5000, 0.1720 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 2, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 2, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 2, \
     $series5 with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 2, \
     $series6 with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 2, \
     $series7 with linespoints linewidth 1.8 linecolor "#56b4e9" dashtype (8,5) pointtype 11 pointsize 0.6 pointinterval 2, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "discount left out" at 0.1697, 0.1255, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "discount 1" at 0.6176, 0.1255, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "nominal" at 0.1697, 0.0790, \
     keyentry with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 1 title "l1" at 0.6176, 0.0790, \
     keyentry with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 1 title "interval" at 0.1697, 0.0325, \
     keyentry with linespoints linewidth 1.8 linecolor "#56b4e9" dashtype (8,5) pointtype 11 pointsize 0.6 pointinterval 1 title "srect" at 0.6176, 0.0325
unset multiplot
