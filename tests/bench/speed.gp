# The chart of report.py, which defines $rows: a job, its speed-up and the peer's name on each line.
set encoding utf8
stats $rows using 2 nooutput
set terminal svg size 960, 90 + 19 * STATS_records font "sans-serif,12" background "white" noenhanced
set title "How many times as fast Scree is as the fastest peer, which is named"
set logscale x
set xrange [STATS_min < 0.6 ? STATS_min / 1.2 : 0.5 : (STATS_max > 10 ? STATS_max : 10) * 60]
set yrange [STATS_records - 0.4 : -0.6]
set xtics (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500) nomirror format "%gx"
set ytics scale 0
set lmargin 50
set border 1 linecolor "#666666"
set grid xtics linetype 1 linecolor "#e4e4e4"
unset key
set style fill solid noborder
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor "#666666" front
ratio(value) = sprintf(value < 1.1 ? "%.2fx" : value < 10 ? "%.1fx" : "%.0fx", value)
plot $rows using 2:0:(1):2:($0 - 0.33):($0 + 0.33):($2 >= 1 ? 0x0072b2 : 0xd55e00):ytic(1) \
       with boxxyerror linecolor rgb variable, \
     $rows using ($2 > 1 ? $2 : 1):0:(ratio($2) . "  " . strcol(3)) with labels left offset 0.6, 0
