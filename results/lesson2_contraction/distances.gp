# Redraw the figure with: gnuplot THIS_FILE
set encoding utf8
set terminal svg size 773,400 font "sans-serif,13" noenhanced background "white"
if (!exists("piped")) set output "./distances.svg"
set border 3 linecolor "#404040"
set tics nomirror out scale 0.6
set grid linetype 1 linecolor "#e8e8e8"
set key outside right top Left reverse samplen 3.5 spacing 1.3
set key title "case"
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
set title "Robust operators contract too"
set xlabel "sweep"
set ylabel "distance between the guesses"
set logscale y
set format y "%g"
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 2 title "discount left out", \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 2 title "discount 1", \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 2 title "nominal", \
     $series5 with linespoints linewidth 1.8 linecolor "#cc79a7" dashtype (16,5) pointtype 5 pointsize 0.6 pointinterval 2 title "l1", \
     $series6 with linespoints linewidth 1.8 linecolor "#e69f00" dashtype solid pointtype 6 pointsize 0.6 pointinterval 2 title "interval", \
     $series7 with linespoints linewidth 1.8 linecolor "#56b4e9" dashtype (8,5) pointtype 11 pointsize 0.6 pointinterval 2 title "srect"
