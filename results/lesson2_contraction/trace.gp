# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,411 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,3.162in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,1233 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,31 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./trace." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
0 200
1 180
2 162
3 145.8
4 131.22
5 118.098
6 106.2882
7 95.65938
8 86.093442
9 77.484098
10 69.735688
11 62.762119
12 56.485907
13 50.837317
14 45.753585
15 41.178226
16 37.060404
17 33.354363
18 30.018927
19 27.017034
20 24.315331
21 21.883798
22 19.695418
23 17.725876
24 15.953289
25 14.35796
26 12.922164
27 11.629947
28 10.466953
29 9.420257
30 8.478232
31 7.630408
32 6.867368
33 6.180631
34 5.562568
35 5.006311
36 4.50568
37 4.055112
38 3.649601
39 3.284641
40 2.956177
41 2.660559
42 2.394503
43 2.155053
44 1.939547
45 1.745593
46 1.571033
47 1.41393
48 1.272537
49 1.145283
50 1.030755
51 0.92768
52 0.834912
53 0.75142
54 0.676278
55 0.608651
56 0.547785
57 0.493007
58 0.443706
59 0.399336
60 0.359402
END
$series2 << END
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
31 6.820408
32 6.057368
33 5.370631
34 4.752568
35 4.196311
36 3.69568
37 3.245112
38 2.839601
39 2.474641
40 2.146177
41 1.850559
42 1.584503
43 1.345053
44 1.129547
45 0.935593
46 0.761033
47 0.60393
48 0.462537
49 0.335283
50 0.220755
51 0.11768
52 0.024912

END
$series3 << END
0 199
1 179.1
2 161.19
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
31 6.820408
32 6.057368
33 5.370631
34 4.752568
35 4.196311
36 3.69568
37 3.245112
38 2.839601
39 2.474641
40 2.146177
41 1.850559
42 1.584503
43 1.345053
44 1.129547
45 0.935593
46 0.761033
47 0.60393
48 0.462537
49 0.335283
50 0.220755
51 0.11768
52 0.024912

END
$series4 << END
1 230
2 161
3 89.1
4 58.32
5 13.122
6 11.8098
7 10.62882
8 9.565938
9 8.609344
10 7.74841
11 6.973569
12 6.276212
13 5.648591
14 5.083732
15 4.575358
16 4.117823
17 3.70604
18 3.335436
19 3.001893
20 2.701703
21 2.431533
22 2.18838
23 1.969542
24 1.772588
25 1.595329
26 1.435796
27 1.292216
28 1.162995
29 1.046695
30 0.942026
31 0.847823
32 0.763041
33 0.686737
34 0.618063
35 0.556257
36 0.500631
37 0.450568
38 0.405511
39 0.36496
40 0.328464
41 0.295618
42 0.266056
43 0.23945
44 0.215505
45 0.193955
46 0.174559
47 0.157103
48 0.141393
49 0.127254
50 0.114528
51 0.103076
52 0.092768
53 0.024912

END
$series5 << END
0 1
1 0.9
2 0.81

END
set xrange [-1.8:61.8]
set xtics 10
set format x "%.6g"
set yrange [0.0189430112855:302.473556798]
set logscale y
set ytics ("0.1" 0.1, "1" 1, "10" 10, "100" 100, "" 0.02 1, "" 0.03 1, "" 0.04 1, "" 0.05 1, "" 0.06 1, "" 0.07 1, "" 0.08 1, "" 0.09 1, "" 0.2 1, "" 0.3 1, "" 0.4 1, "" 0.5 1, "" 0.6 1, "" 0.7 1, "" 0.8 1, "" 0.9 1, "" 2 1, "" 3 1, "" 4 1, "" 5 1, "" 6 1, "" 7 1, "" 8 1, "" 9 1, "" 20 1, "" 30 1, "" 40 1, "" 50 1, "" 60 1, "" 70 1, "" 80 1, "" 90 1, "" 200 1, "" 300 1)
set xlabel "sweep"
set ylabel "largest difference over the states"
if (format eq "terminal") { unset ylabel; set xlabel "largest difference over the states against sweep" }
set multiplot
set origin 0.0000, 0.1560
set size 1.0000, 0.7757
set label "Contraction at discount 0.9" at screen 0.5000, 0.9561 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 5, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 4, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 4, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 4, \
     $series5 with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 1, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "bound" at 0.2783, 0.1316, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "distance" at 0.6176, 0.1316, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "error_wild" at 0.2783, 0.0829, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "change_wild" at 0.6176, 0.0829, \
     keyentry with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 1 title "error_zeros" at 0.2783, 0.0341
unset multiplot
