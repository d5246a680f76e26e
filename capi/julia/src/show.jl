# How models and streams print.

counted(count::Integer, noun::String) = string(count, " ", noun, count == 1 ? "" : "s")

Base.show(io::IO, model::PCA) =
    print(io, "PCA(", counted(kept(model), "component"), " of ", counted(features(model), "feature"), ")")

Base.show(io::IO, object::Union{Ridge,Stream}) = print(
    io, nameof(typeof(object)), "(", object isa Stream ? counted(object.rows, "row") * ", " : "",
    counted(features(object), "feature"), ", ", counted(targets(object), "target"), ")",
)

const CELL_WIDTH = 12

# Prints labelled rows of numbers, cut to the screen where `io` asks for that, as the REPL does.
function print_table(io::IO, headings::Vector{String}, labels::Vector{String}, numbers::AbstractMatrix)
    height, width = get(io, :limit, false) ? displaysize(io) : (typemax(Int), typemax(Int))
    label_width = maximum(length, labels; init = 0)
    rows = min(length(labels), max(height - 6, 4))
    columns = min(length(headings), max((width - label_width - 2) ÷ (CELL_WIDTH + 1), 1))
    print_row(label, cells) =
        print(io, "\n", rpad(label, label_width), (" " * lpad(cell, CELL_WIDTH) for cell in cells)...)

    print_row("", headings[1:columns])
    columns < length(headings) && print(io, " …")
    for row in 1:rows
        print_row(labels[row], (@sprintf("%.6g", number) for number in numbers[row, 1:columns]))
    end
    rows < length(labels) && print(io, "\n⋮ ", length(labels) - rows, " more")
    return
end

function Base.show(io::IO, ::MIME"text/plain", model::PCA)
    print(io, model, " by the ", model.route, " route")
    numbers = [model.variance model.variance_ratio model.cumulative[1:kept(model)]]
    print_table(io, ["variance", "ratio", "cumulative"], ["PC$j" for j in 1:kept(model)], numbers)
end

has_field(model::Ridge, field::Int32) = scree_ridge_get(model, field, Ref{scree_array}()) == SCREE_OK

function Base.show(io::IO, ::MIME"text/plain", model::Ridge)
    print(io, model, " by the ", model.route, " route")
    if has_field(model, SCREE_RIDGE_AT_EDGE) && any(model.at_edge)
        print(io, "\nlambda is at the edge of the values tried")
    end
    if has_field(model, SCREE_RIDGE_COMPONENTS)
        print(io, "\ncomponents = ", join(model.components, ", "))
    end
    headings = targets(model) == 1 ? ["coef"] : ["y$j" for j in 1:targets(model)]
    numbers = [model.intercept'; model.coef[:, :]]
    labels = ["intercept"; ["x$j" for j in 1:features(model)]]
    if targets(model) > 1
        return print_table(io, headings, ["lambda"; labels], [model.lambda'; numbers])
    end
    print(io, @sprintf("\nlambda = %.6g", only(model.lambda)))
    if has_field(model, SCREE_RIDGE_COEF_SE)
        push!(headings, "std. error")
        numbers = [numbers [model.intercept_se; model.coef_se]]
    end
    print_table(io, headings, labels, numbers)
end
