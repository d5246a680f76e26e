using Scree: PCA, fit, predict

x = [1 2; 2 3; 3 7; 4 8]
println(round.(predict(fit(PCA, x; components = 1), x); digits = 2))
