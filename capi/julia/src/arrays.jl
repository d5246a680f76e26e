# Julia arrays as the library's descriptors, and back.

const Element = Union{Float64,Float32,Int64,Int32,Int16,UInt16,Int8,UInt8,Bool}

type_code(::Type{Float64}) = SCREE_F64
type_code(::Type{Float32}) = SCREE_F32
type_code(::Type{Int64}) = SCREE_I64
type_code(::Type{Int32}) = SCREE_I32
type_code(::Type{Int16}) = SCREE_I16
type_code(::Type{UInt16}) = SCREE_U16
type_code(::Type{Int8}) = SCREE_I8
type_code(::Type{<:Union{UInt8,Bool}}) = SCREE_U8

result_type(x::AbstractArray) = eltype(x) === Float32 ? Float32 : Float64

# Wider than `StridedArray`, which leaves out transposes and views of them.
is_strided(a::AbstractArray) = a isa StridedArray
is_strided(a::Union{Adjoint{<:Real},Transpose{<:Real},PermutedDimsArray}) = is_strided(parent(a))
is_strided(a::SubArray) = is_strided(parent(a)) && parentindices(a) isa Tuple{Vararg{Base.RangeIndex}}

is_element(T::Type) = T <: Element && isconcretetype(T)
is_borrowable(a::AbstractArray) = is_element(eltype(a)) && is_strided(a)

# A descriptor with the array that it points into. `ccall` keeps its arguments alive, and so the array too.
struct Borrowed{A}
    array::A
    descriptor::scree_array
end

Base.cconvert(::Type{Ptr{scree_array}}, borrowed::Borrowed) = (borrowed, Ref(borrowed.descriptor))
Base.unsafe_convert(T::Type{Ptr{scree_array}}, held::Tuple{Borrowed,Ref{scree_array}}) = Base.unsafe_convert(T, held[2])

# A vector is a column, or with `as_row` one observation.
function borrow(a::AbstractVecOrMat, as_row::Bool)
    steps = strides(a)
    layout = a isa AbstractMatrix ? (size(a)..., steps...) :
             as_row ? (1, length(a), 1, steps[1]) : (length(a), 1, steps[1], 1)
    return Borrowed(a, scree_array(pointer(a), layout..., type_code(eltype(a)), 0))
end

# An argument that the library reads: in place where it can, else through a dense copy.
input(name::Symbol, a::AbstractVecOrMat; as_row = false) = borrow(is_borrowable(a) ? a : dense_copy(name, a), as_row)
input(::Symbol, ::Nothing) = Ptr{scree_array}(C_NULL)
input(name::Symbol, value) = refuse(:type, name, " must be a vector or a matrix, not a ", typeof(value))

function dense_copy(name::Symbol, a::AbstractVecOrMat)
    bad = eltype(a) <: Real ? nothing : findfirst(entry -> !(entry isa Real), a)
    bad === nothing || refuse(:type, name, "[", join(Tuple(bad), ", "), "] is ", repr(a[bad]), ", not a real number")
    T = is_element(eltype(a)) ? eltype(a) : eltype(a) <: Union{Int64,Int32,UInt32} ? Int64 : Float64
    return copyto!(Array{T}(undef, size(a)), a)
end

# The data, x or a, which alone may be sparse.
observations(name::Symbol, x::AbstractMatrix) = is_sparse(x) ? borrow_sparse(name, x) : input(name, x)
observations(name::Symbol, x::AbstractVector) = input(name, x; as_row = true)

# The extension for SparseArrays adds to these two. A wrapper of a sparse matrix is sparse.
is_sparse(a::AbstractArray) = parent(a) isa AbstractArray && typeof(parent(a)) !== typeof(a) && is_sparse(parent(a))
function borrow_sparse end

# A sparse matrix in the given format, from three vectors that count from 1.
function borrow_compressed(name::Symbol, format::Int32, shape::Dims{2}, offsets, indices, values)
    positions(vector) = eltype(vector) <: Union{Int32,Int64} ? vector : Vector{Int64}(vector)
    parts = map(part -> input(name, part), (positions(offsets), positions(indices), values))
    sparse = Ref(scree_sparse(map(part -> part.descriptor, parts)..., 1))
    return Borrowed((parts, sparse), scree_array(pointer_from_objref(sparse), shape..., 0, 0, format, 0))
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

# Room for a row of results for each observation in `x`, as the library writes it.
output_rows(name::Symbol, out::AbstractArray, x::AbstractVecOrMat) =
    output(name, ndims(out) == 0 ? vec(out) : out; as_row = x isa AbstractVector)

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
