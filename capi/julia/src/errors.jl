"""
    ScreeError <: Exception

A refused or failed call. `message` names the argument, its value and its position, counted from 1. `kind` is one of
`:shape`, `:type`, `:value`, `:option`, `:not_finite`, `:overlap`, `:too_large`, `:memory`, `:convergence`, `:range`,
`:io`, `:format`, `:ranks`, `:cancelled` (by another rank), `:null`, `:internal`, `:backend` when the BLAS in this
process is unfit, and `:library` when the shared library is missing or too old.
"""
struct ScreeError <: Exception
    kind::Symbol
    message::String
end

Base.showerror(io::IO, error::ScreeError) = print(io, "ScreeError(:", error.kind, "): ", error.message)

@noinline refuse(kind::Symbol, parts...) = throw(ScreeError(kind, string(parts...)))

@inline check(status::Int32) = status == SCREE_OK ? nothing : throw_last_error(status)

# The message belongs to the thread, and a task changes thread only when it yields. So it is read first, in code that
# is compiled along with the caller.
@noinline function throw_last_error(status::Int32)
    message = unsafe_string(scree_last_error_from(1))
    kind = chopprefix(unsafe_string(scree_status_name(status)), "SCREE_ERROR_")
    throw(ScreeError(Symbol(lowercase(kind)), in_julia_terms(message)))
end

in_julia_terms(message::String) = replace(
    message, r"\bSCREE_[A-Z0-9_]+" => julia_name, r"^field \d+(?= needs)" => "this property",
    r"(?<=threshold: )pass 0$" => "leave it out",
)

# What a Julia user types in place of a C constant.
function julia_name(constant::AbstractString)
    renamed = (SCREE_OPT_FOLD_COUNT = "folds", SCREE_OPT_LAMBDAS = "lambda", SCREE_F64 = "Float64",
               SCREE_F32 = "Float32", SCREE_I64 = "Int64", SCREE_I32 = "Int32", SCREE_I16 = "Int16",
               SCREE_U16 = "UInt16", SCREE_I8 = "Int8", SCREE_U8 = "UInt8", SCREE_CSC = "sparse", SCREE_CSR = "sparse")
    parts = match(r"^SCREE_(OPT|PCA|RIDGE|SOLVER|CV|RULE|SPLIT)_(.+)", constant)
    return get(renamed, Symbol(constant)) do
        parts === nothing && return String(constant)
        parts[1] in ("OPT", "PCA", "RIDGE") ? lowercase(parts[2]) : ":$(lowercase(parts[2]))"
    end
end
