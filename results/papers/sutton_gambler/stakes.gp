# Redraw the figure with: gnuplot THIS_FILE
# For a PDF (or png, or terminal): gnuplot -e "format = 'pdf'" THIS_FILE
set encoding utf8
if (!exists("format")) format = "svg"
size = format eq "svg" ? 14 : 11.5
small = sprintf(",%.1f", 0.85 * size)
if (format eq "svg") set terminal svg size 442,323 font "sans-serif,14" noenhanced background "white"
if (format eq "pdf") set terminal pdfcairo size 3.400in,2.485in font "sans-serif,11.5" noenhanced \
  linewidth 0.7 dashlength 1.5 pointscale 0.65
if (format eq "png") set terminal pngcairo size 1326,969 font "sans-serif,11.5" noenhanced \
  fontscale 2.7 linewidth 3 pointscale 2.6 dashlength 2.2
if (format eq "terminal") set terminal dumb size 80,24 noenhanced nofeed
if (!exists("piped") && format ne "terminal") set output "./stakes." . format
set border 3 front linecolor "#404040"
set tics nomirror out scale 0.6, 0.3
if (format ne "terminal") { set xtics offset 0,0.35; set xlabel offset 0,0.8; set ytics offset 0.4,0 }
set key Left reverse samplen 3 noautotitle
if (format ne "terminal") set grid linetype 1 linecolor "#e8e8e8"
$series1 << END
1 1
2 1
2 2
3 2
3 3
4 3
4 4
5 4
5 5
6 5
6 6
7 6
7 7
8 7
8 8
9 8
9 9
10 9
10 10
11 10
11 11
12 11
12 12
13 12
13 12
14 12
14 11
15 11
15 10
16 10
16 9
17 9
17 8
18 8
18 7
19 7
19 6
20 6
20 5
21 5
21 4
22 4
22 3
23 3
23 2
24 2
24 1
25 1
25 25
26 25
26 1
27 1
27 2
28 2
28 3
29 3
29 4
30 4
30 5
31 5
31 6
32 6
32 7
33 7
33 8
34 8
34 9
35 9
35 10
36 10
36 11
37 11
37 12
38 12
38 12
39 12
39 11
40 11
40 10
41 10
41 9
42 9
42 8
43 8
43 7
44 7
44 6
45 6
45 5
46 5
46 4
47 4
47 3
48 3
48 2
49 2
49 1
50 1
50 50
51 50
51 1
52 1
52 2
53 2
53 3
54 3
54 4
55 4
55 5
56 5
56 6
57 6
57 7
58 7
58 8
59 8
59 9
60 9
60 10
61 10
61 11
62 11
62 12
63 12
63 12
64 12
64 11
65 11
65 10
66 10
66 9
67 9
67 8
68 8
68 7
69 7
69 6
70 6
70 5
71 5
71 4
72 4
72 3
73 3
73 2
74 2
74 1
75 1
75 25
76 25
76 1
77 1
77 2
78 2
78 3
79 3
79 4
80 4
80 5
81 5
81 6
82 6
82 7
83 7
83 8
84 8
84 9
85 9
85 10
86 10
86 11
87 11
87 12
88 12
88 12
89 12
89 11
90 11
90 10
91 10
91 9
92 9
92 8
93 8
93 7
94 7
94 6
95 6
95 5
96 5
96 4
97 4
97 3
98 3
98 2
99 2
99 1
END
set xrange [-1.94:101.94]
set xtics 20
set format x "%.6g"
set yrange [-0.47:51.47]
set ytics 10
set format y "%.6g"
set xlabel "capital"
set ylabel "least optimal stake"
if (format eq "terminal") { unset ylabel; set xlabel "least optimal stake against capital" }
set multiplot
set origin 0.0000, 0.0124
set size 1.0000, 0.9876
plot $series1 with lines linewidth 1.8 linecolor "#0072b2" dashtype solid
unset multiplot
