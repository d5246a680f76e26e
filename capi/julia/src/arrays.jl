# Julia arrays as the library's descriptors, and back.

const Element = Union{Float64,Float32,Int32,Int64}

type_code(::Type{Float64}) = SCREE_F64
type_code(::Type{Float32}) = SCREE_F32
type_code(::Type{Int32}) = SCREE_I32
type_code(::Type{Int64}) = SCREE_I64

result_type(x::AbstractArray) = eltype(x) === Float32 ? Float32 : Float64

# Wider than `StridedArray`, which leaves out transposes and views of them.
is_strided(a::AbstractArray) = a isa StridedArray
is_strided(a::Union{Adjoint{<:Real},Transpose{<:Real},PermutedDimsArray}) = is_strided(parent(a))
is_strided(a::SubArray) = is_strided(parent(a)) && parentindices(a) isa Tuple{Vararg{Base.RangeIndex}}

is_borrowable(a::AbstractArray) = eltype(a) <: Element && isconcretetype(eltype(a)) && is_strided(a)

# A descriptor with the array that it points into. `ccall` keeps its arguments alive, and so the array too.
struct Borrowed{A}
    array::A
    descriptor::Base.RefValue{scree_array}
end

Base.unsafe_convert(T::Type{Ptr{scree_array}}, borrowed::Borrowed) = Base.unsafe_convert(T, borrowed.descriptor)

# A vector is a column, or with `as_row` one observation.
function borrow(a::AbstractVecOrMat, as_row::Bool)
    steps = strides(a)
    layout = a isa AbstractMatrix ? (size(a)..., steps...) :
             as_row ? (1, length(a), 1, steps[1]) : (length(a), 1, steps[1], 1)
    return Borrowed(a, Ref(scree_array(pointer(a), layout..., type_code(eltype(a)), 0)))
end

# An argument that the library reads: in place where it can, else through a dense copy.
input(name::Symbol, a::AbstractVecOrMat; as_row = false) = borrow(is_borrowable(a) ? a : dense_copy(name, a), as_row)
input(::Symbol, ::Nothing) = Ptr{scree_array}(C_NULL)
input(name::Symbol, value) = refuse(:type, name, " must be a vector or a matrix, not a ", typeof(value))

function dense_copy(name::Symbol, a::AbstractVecOrMat)
    bad = eltype(a) <: Real ? nothing : findfirst(entry -> !(entry isa Real), a)
    bad === nothing || refuse(:type, name, "[", join(Tuple(bad), ", "), "] is ", repr(a[bad]), ", not a real number")
    T = eltype(a) <: Union{Bool,Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32} ? Int64 : result_type(a)
    return copyto!(Array{T}(undef, size(a)), a)
end

# An argument that the library writes, where a copy would lose the result.
function output(name::Symbol, a::AbstractVecOrMat; as_row = false)
    is_borrowable(a) || refuse(:type, name, " must be a strided array of Float64 or Float32, not a ", typeof(a))
    return borrow(a, as_row)
end
output(::Symbol, ::Nothing) = Ptr{scree_array}(C_NULL)

# Room for results of the type that suits `x`.
function allocate(x::AbstractArray, shape...)
    array = Array{result_type(x)}(undef, shape...)
    scree_prefer_huge_pages(array, sizeof(array))
    return array
end

# Room for one row of results, of the given shape, for each observation in `x`.
results_for(x::AbstractMatrix, shape...) = allocate(x, size(x, 1), shape...)
results_for(x::AbstractVector, shape...) = allocate(x, shape...)

# The result for one observation and one target is a number.
unwrap(results::AbstractArray) = ndims(results) == 0 ? results[] : results

# Calls `apply(model, x, out)`, which writes a row of `out` for each observation in `x`.
function map_rows!(apply, out::AbstractArray, model, name::Symbol, x::AbstractVecOrMat)
    as_row = x isa AbstractVector
    check(apply(model, input(name, x; as_row), output(:out, ndims(out) == 0 ? vec(out) : out; as_row)))
    return out
end

# A copy of a model's field with N dimensions. The caller keeps the model alive.
function unsafe_copy(field::scree_array, ::Val{N}) where {N}
    data = Ptr{Float64}(field.data)
    N == 0 && return unsafe_load(data)
    entries = Array{Float64,N}(undef, (field.rows, field.cols)[1:N])
    for col in axes(entries, 2), row in axes(entries, 1)
        @inbounds entries[row, col] = unsafe_load(data, 1 + (row - 1) * field.row_stride + (col - 1) * field.col_stride)
    end
    return entries
end
