# Draws the tutorial's pictures into the current folder, from the output of figure_data.cpp.
set encoding utf8
picture(name, width, height) = sprintf("reset; set terminal svg size %d, %d font 'sans-serif,14' background 'white'; \
  set output '%s.svg'; set border 3 linecolor '#666666'; set tics nomirror out scale 0.6; \
  set grid linetype 1 linecolor '#ececec'", width, height, name)
field(line, column) = real(word(line, column))

# Colours that colour-blind readers can tell apart, then three more for the ten paths.
colours = "0072b2 d55e00 009e73 cc79a7 e69f00 56b4e9 000000 882255 999933 888888"
do for [i = 1:10] { set linetype i linecolor rgb "#".word(colours, i) }

eval picture("singular-vectors", 800, 440)
set multiplot layout 1, 2
set size ratio -1
unset key
reach(j) = 2 * sqrt(field($axes[j], 3))
set title "The data and its singular vectors"
set xlabel "sepal length, cm"
set ylabel "petal length, cm"
set xrange [2:10]
set yrange [0:8]
do for [j = 1:2] {
  dx = reach(j) * field($axes[j], 1)
  dy = reach(j) * field($axes[j], 2)
  set arrow j from mean_x, mean_y rto dx, dy filled size 0.25, 20 fixed linewidth 2.5 linetype 2 front
  set label j sprintf("v_%d: %.0f%%", j, 100 * field($axes[j], 4)) at mean_x + dx, mean_y + dy offset 0.7, 0 \
    textcolor linetype 2 front
}
plot $lengths using 1:2 pointtype 7 pointsize 0.45 linetype 1
unset arrow
unset label
set title "The same flowers as scores"
set xlabel "score 1"
set ylabel "score 2"
set xrange [-4:4]
set yrange [-4:4]
plot $lengths using 3:4 pointtype 7 pointsize 0.45 linetype 1
unset multiplot

eval picture("iris-scores", 930, 380)
set multiplot layout 1, 3 margins 0.085, 0.985, 0.2, 0.88 spacing 0.095
axis(j) = sprintf("score %d (%.0f%%)", j, 100 * field($shares[j], 1))
do for [pair in "12 13 23"] {
  a = int(pair[1:1])
  b = int(pair[2:2])
  set xlabel axis(a)
  set ylabel axis(b) offset 1.5, 0
  set xtics a == 1 ? 2 : 1
  set ytics 0.5
  set key reverse Left samplen 1
  plot for [s = 0:2] $scores every ::50 * s::50 * s + 49 using a:b pointtype 5 + 2 * s pointsize 0.5 linetype s + 1 \
    title word("setosa versicolor virginica", s + 1) at screen 0.35 + 0.15 * s, 0.95
}
unset multiplot

eval picture("cumulative-variance", 700, 400)
set xlabel "components"
set ylabel "share of the variance"
set xrange [0.4:10.5]
set yrange [0:104]
set xtics 1
set format y "%g%%"
set key at graph 1, 0.55 right
set arrow from graph 0, first 80 to graph 1, first 80 nohead dashtype 2 linewidth 1.5 linetype 2
set label sprintf("80%% keeps %d", k80) at graph 0.99, first 80 right offset 0, -0.8 textcolor linetype 2
set label "" at k80, 100 * field($curve[k80], 2) point pointtype 7 pointsize 1.2 linetype 2 front
plot $curve using ($0 + 1):(100 * $1):(0.6) with boxes fill solid noborder linecolor "#b8d4e8" title "each component", \
     $curve using ($0 + 1):(100 * $2) with linespoints pointtype 7 pointsize 0.6 linewidth 2 linetype 1 \
       title "cumulative", \
     $curve every ::k80 - 1::k80 - 1 using (k80):(100 * $2):(sprintf("%.1f%%", 100 * $2)) with labels offset -2, 0.9 \
       textcolor linetype 2 notitle

eval picture("shrinkage", 760, 400)
set logscale x
set xlabel "d^2, the squared singular value of a direction"
set ylabel "shrinkage factor, d^2 / (d^2 + λ)"
set xrange [0.1:10000]
set yrange [0:1.03]
set key outside right center reverse Left samplen 2 spacing 1.4
tag(i) = word("1 10 100 1000", i)
plot for [i = 1:4] x / (x + real(tag(i))) linewidth 2 linetype i \
       title sprintf("λ = %s, df = %.1f", tag(i), value("df".tag(i))), \
     for [i = 1:4] "$shrinkage".tag(i) using ($1 ** 2):2 pointtype 7 pointsize 0.6 linetype i notitle

eval picture("ridge-path", 760, 620)
set multiplot
set lmargin at screen 0.12
set rmargin at screen 0.87
set logscale x
set xrange [0.01:10000]
set arrow from best, graph 0 to best, graph 1 nohead dashtype 2 linecolor "#444444"
set origin 0, 0.42
set size 1, 0.58
set ylabel "coefficient, per standard deviation"
set key at screen 0.99, graph 1 reverse Left samplen 2
plot for [j = 1:10] $path using 1:(column(j + 2) * field($deviations[j], 1)) with lines linewidth 2 linetype j \
  title word(names, j)
set origin 0, 0
set size 1, 0.42
set xlabel "λ"
set ylabel "leave-one-out error" offset 1, 0
set yrange [2995:3030]
set ytics 10
set label sprintf("least at λ = %.1f", best) at best, graph 0.85 offset 0.7, 0
plot $path using 1:2 with lines linewidth 2 linetype 1 notitle
unset multiplot
