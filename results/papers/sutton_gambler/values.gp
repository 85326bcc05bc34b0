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
if (!exists("piped") && format ne "terminal") set output "./values." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
1 0
2 0
3 0
4 0
5 0
6 0
7 0
8 0
9 0
10 0
11 0
12 0
13 0
14 0
15 0
16 0
17 0
18 0
19 0
20 0
21 0
22 0
23 0
24 0
25 0
26 0
27 0
28 0
29 0
30 0
31 0
32 0
33 0
34 0
35 0
36 0
37 0
38 0
39 0
40 0
41 0
42 0
43 0
44 0
45 0
46 0
47 0
48 0
49 0
50 0.4
51 0.4
52 0.4
53 0.4
54 0.4
55 0.4
56 0.4
57 0.4
58 0.4
59 0.4
60 0.4
61 0.4
62 0.4
63 0.4
64 0.4
65 0.4
66 0.4
67 0.4
68 0.4
69 0.4
70 0.4
71 0.4
72 0.4
73 0.4
74 0.4
75 0.4
76 0.4
77 0.4
78 0.4
79 0.4
80 0.4
81 0.4
82 0.4
83 0.4
84 0.4
85 0.4
86 0.4
87 0.4
88 0.4
89 0.4
90 0.4
91 0.4
92 0.4
93 0.4
94 0.4
95 0.4
96 0.4
97 0.4
98 0.4
99 0.4
END
$series2 << END
1 0
2 0
3 0
4 0
5 0
6 0
7 0
8 0
9 0
10 0
11 0
12 0
13 0
14 0
15 0
16 0
17 0
18 0
19 0
20 0
21 0
22 0
23 0
24 0
25 0.16
26 0.16
27 0.16
28 0.16
29 0.16
30 0.16
31 0.16
32 0.16
33 0.16
34 0.16
35 0.16
36 0.16
37 0.16
38 0.16
39 0.16
40 0.16
41 0.16
42 0.16
43 0.16
44 0.16
45 0.16
46 0.16
47 0.16
48 0.16
49 0.16
50 0.4
51 0.4
52 0.4
53 0.4
54 0.4
55 0.4
56 0.4
57 0.4
58 0.4
59 0.4
60 0.4
61 0.4
62 0.4
63 0.4
64 0.4
65 0.4
66 0.4
67 0.4
68 0.4
69 0.4
70 0.4
71 0.4
72 0.4
73 0.4
74 0.4
75 0.64
76 0.64
77 0.64
78 0.64
79 0.64
80 0.64
81 0.64
82 0.64
83 0.64
84 0.64
85 0.64
86 0.64
87 0.64
88 0.64
89 0.64
90 0.64
91 0.64
92 0.64
93 0.64
94 0.64
95 0.64
96 0.64
97 0.64
98 0.64
99 0.64
END
$series3 << END
1 0
2 0
3 0
4 0
5 0
6 0
7 0
8 0
9 0
10 0
11 0
12 0
13 0.064
14 0.064
15 0.064
16 0.064
17 0.064
18 0.064
19 0.064
20 0.064
21 0.064
22 0.064
23 0.064
24 0.064
25 0.16
26 0.16
27 0.16
28 0.16
29 0.16
30 0.16
31 0.16
32 0.16
33 0.16
34 0.16
35 0.16
36 0.16
37 0.16
38 0.256
39 0.256
40 0.256
41 0.256
42 0.256
43 0.256
44 0.256
45 0.256
46 0.256
47 0.256
48 0.256
49 0.256
50 0.4
51 0.4
52 0.4
53 0.4
54 0.4
55 0.4
56 0.4
57 0.4
58 0.4
59 0.4
60 0.4
61 0.4
62 0.4
63 0.496
64 0.496
65 0.496
66 0.496
67 0.496
68 0.496
69 0.496
70 0.496
71 0.496
72 0.496
73 0.496
74 0.496
75 0.64
76 0.64
77 0.64
78 0.64
79 0.64
80 0.64
81 0.64
82 0.64
83 0.64
84 0.64
85 0.64
86 0.64
87 0.64
88 0.784
89 0.784
90 0.784
91 0.784
92 0.784
93 0.784
94 0.784
95 0.784
96 0.784
97 0.784
98 0.784
99 0.784
END
$series4 << END
1 0.002066
2 0.005164
3 0.009225
4 0.01291
5 0.017385
6 0.023064
7 0.027814
8 0.032275
9 0.037685
10 0.043463
11 0.050354
12 0.057659
13 0.065239
14 0.069535
15 0.074431
16 0.080688
17 0.086611
18 0.094213
19 0.103144
20 0.108659
21 0.115967
22 0.125886
23 0.13358
24 0.144148
25 0.16
26 0.163098
27 0.167746
28 0.173838
29 0.179365
30 0.186078
31 0.194596
32 0.201721
33 0.208413
34 0.216528
35 0.225195
36 0.235532
37 0.246489
38 0.257859
39 0.264303
40 0.271647
41 0.281033
42 0.289917
43 0.301319
44 0.314715
45 0.322988
46 0.33395
47 0.348829
48 0.36037
49 0.376222
50 0.4
51 0.403098
52 0.407746
53 0.413838
54 0.419365
55 0.426078
56 0.434596
57 0.441721
58 0.448413
59 0.456528
60 0.465195
61 0.475532
62 0.486489
63 0.497859
64 0.504303
65 0.511647
66 0.521033
67 0.529917
68 0.541319
69 0.554715
70 0.562988
71 0.57395
72 0.588829
73 0.60037
74 0.616222
75 0.64
76 0.644648
77 0.651619
78 0.660757
79 0.669048
80 0.679117
81 0.691893
82 0.702582
83 0.71262
84 0.724791
85 0.737793
86 0.753298
87 0.769733
88 0.786789
89 0.796454
90 0.80747
91 0.821549
92 0.834875
93 0.851979
94 0.872073
95 0.884482
96 0.900925
97 0.923244
98 0.940555
99 0.964333
END
set xrange [-1.94:101.94]
set xtics 20
set format x "%.6g"
set yrange [-0.02892999:0.99326299]
set ytics 0.2
set format y "%.6g"
set xlabel "capital"
set ylabel "chance of reaching 100"
if (format eq "terminal") { unset ylabel; set xlabel "chance of reaching 100 against capital" }
set multiplot
set origin 0.0000, 0.1215
set size 1.0000, 0.8785
set label "sweeps" at screen 0.5000, 0.0939 center
plot $series1 with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 8, \
     $series2 with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 8, \
     $series3 with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 8, \
     $series4 with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 8, \
     keyentry with linespoints linewidth 1.8 linecolor "#0072b2" dashtype solid pointtype 7 pointsize 0.6 pointinterval 1 title "1" at 0.1561, 0.0386, \
     keyentry with linespoints linewidth 1.8 linecolor "#d55e00" dashtype (8,5) pointtype 4 pointsize 0.6 pointinterval 1 title "2" at 0.3869, 0.0386, \
     keyentry with linespoints linewidth 1.8 linecolor "#009e73" dashtype (2,4) pointtype 9 pointsize 0.6 pointinterval 1 title "3" at 0.6176, 0.0386, \
     keyentry with linespoints linewidth 1.8 linecolor "#000000" dashtype (10,4,2,4) pointtype 12 pointsize 0.6 pointinterval 1 title "final" at 0.8484, 0.0386
unset multiplot
