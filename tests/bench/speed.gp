# The chart of report.py, which defines $rows: a label, a speed-up and its target on each line.
set encoding utf8
stats $rows using 2 nooutput
set terminal svg size 900, 110 + 24 * STATS_records font "sans-serif,13" background "white" noenhanced
set title "Speed-up over the faster of scikit-learn and oneDAL"
set logscale x
set xrange [STATS_min < 0.6 ? STATS_min / 2 : 0.5 : (STATS_max > 100 ? STATS_max : 100) * 2]
set yrange [STATS_records - 0.4 : -0.6]
set xtics (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500) nomirror format "%gx"
set ytics scale 0
set lmargin 49
set border 1 linecolor "#666666"
set grid xtics linetype 1 linecolor "#e4e4e4"
set key top right
set style fill solid noborder
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor "#666666" front
label_at(end, target) = target > end && target < 1.8 * end ? target : end  # clear of the target's mark
plot $rows using 2:0:(1):2:($0 - 0.33):($0 + 0.33):($2 >= $3 ? 0x0072b2 : 0xd55e00):ytic(1) \
       with boxxyerror linecolor rgb variable notitle, \
     $rows using 3:($0 - 0.42):(0):(0.84) with vectors nohead linewidth 2 linecolor "black" notitle, \
     $rows using (label_at($2 > 1 ? $2 : 1, $3)):0:(sprintf($2 < 10 ? "%.1fx" : "%.0fx", $2)) \
       with labels left offset 0.6, 0 notitle, \
     keyentry with boxes linecolor "#0072b2" title "target met", \
     keyentry with boxes linecolor "#d55e00" title "target missed", \
     keyentry with lines linewidth 2 linecolor "black" title "target"
