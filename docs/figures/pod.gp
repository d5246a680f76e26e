# Draws pod-modes.png into the current folder, from the files that docs/examples/fortran_pod_mpi.f90 has left there.
# Each line of those holds x, y, the cell's area and four modes.
set terminal pngcairo size 900, 400 font "sans-serif,11"
set output "pod-modes.png"
set palette defined (-1 "#0072b2", 0 "white", 1 "#d55e00")
set cbrange [-0.9:0.9]
set cbtics 0.4 scale 0
set xrange [0:2 * pi]
set yrange [-1:1]
set xtics 2 out nomirror scale 0.6
set ytics 1 out nomirror scale 0.6
set style fill solid noborder
set object rectangle from graph 0, 0 to graph 1, 1 behind fillcolor rgb "#666666" # shows through the masked cells
unset key

width = 2 * pi / 96
set multiplot layout 2, 2
do for [mode = 1:4] {
  set title sprintf("mode %d", mode) offset 0, -0.7
  plot "< cat channel.*.txt" using 1:($3 > 0 ? $2 : NaN):(0.55 * width):(0.55 * $3 / width):3 + mode \
    with boxxyerror linecolor palette
}
