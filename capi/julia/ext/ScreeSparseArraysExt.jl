# Loaded only beside SparseArrays. Its matrices then reach the library as sparse ones.
module ScreeSparseArraysExt

using LinearAlgebra: Adjoint, Transpose
using Scree: Scree, SCREE_CSC, SCREE_CSR, borrow_compressed
using SparseArrays: SparseArrays, AbstractSparseMatrix, SparseMatrixCSC, nonzeros, rowvals

Scree.is_sparse(::AbstractSparseMatrix) = true

const Columns = SparseMatrixCSC{<:Real}

# The buffers of a matrix may be longer than its entries. The library refuses offsets that pass their end.
function parts(a::SparseMatrixCSC)
    offsets = SparseArrays.getcolptr(a)
    used(buffer) = view(buffer, 1:min(last(offsets) - 1, length(buffer)))
    return offsets, used(rowvals(a)), used(nonzeros(a))
end

Scree.borrow_sparse(name::Symbol, a::SparseMatrixCSC) = borrow_compressed(name, SCREE_CSC, size(a), parts(a)...)

# The columns of a matrix are the rows of its transpose.
Scree.borrow_sparse(name::Symbol, a::Union{Adjoint{<:Real,<:Columns},Transpose{<:Real,<:Columns}}) =
    borrow_compressed(name, SCREE_CSR, size(a), parts(parent(a))...)

# A view or another wrapper is copied, and stays sparse.
Scree.borrow_sparse(name::Symbol, a::AbstractMatrix) = Scree.borrow_sparse(name, sparse_copy(a))

sparse_copy(a::AbstractMatrix) = convert(SparseMatrixCSC, SparseArrays.sparse(a))
sparse_copy(a::SubArray{<:Any,2,<:AbstractMatrix}) = sparse_copy(parent(a))[parentindices(a)...]
sparse_copy(a::Union{Adjoint,Transpose}) = permutedims(sparse_copy(parent(a)))
sparse_copy(a::SparseMatrixCSC) = a

end
