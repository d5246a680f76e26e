# Files, bytes and Serialization, all in the library's one format.

"""
    save(path, object) -> path

Writes a `PCA`, a `Ridge` or a `Stream` to a file that Scree reads in any language. An earlier file is replaced
atomically.
"""
function save(path::AbstractString, object::T) where {T<:Object}
    exclusively(() -> check(c_functions(T).save(object, path)), object)
    return path
end

"""
    load(PCA, path)
    load(Ridge, path)
    load(Stream, path)

Reads what [`save`](@ref) wrote. A ridge model of one target becomes a `Ridge{1}`, unless `Ridge{2}` is asked for.
"""
load(::Type{T}, path::AbstractString) where {T<:Object} = create(out -> check(c_functions(T).load(path, out)), T)

"""
    to_bytes(object) -> Vector{UInt8}

The bytes that [`save`](@ref) would write.
"""
function to_bytes(object::T) where {T<:Object}
    encode, size = c_functions(T).to_bytes, Ref{Int64}()
    return exclusively(object) do
        check(encode(object, C_NULL, 0, size))
        bytes = Vector{UInt8}(undef, size[])
        check(encode(object, bytes, length(bytes), size))
        bytes
    end
end

"""
    from_bytes(kind, bytes)

[`load`](@ref) from the result of [`to_bytes`](@ref).
"""
function from_bytes(::Type{T}, bytes::AbstractVector{UInt8}) where {T<:Object}
    dense = convert(Vector{UInt8}, bytes)
    return create(out -> check(c_functions(T).from_bytes(dense, length(dense), out)), T)
end

# The default would write the pointer. The header and `deserialize_cycle` let two references come back as one object.
function Serialization.serialize(serializer::AbstractSerializer, object::Object)
    Serialization.serialize_cycle_header(serializer, object) || Serialization.serialize(serializer, to_bytes(object))
    return
end

function Serialization.deserialize(serializer::AbstractSerializer, ::Type{T}) where {T<:Object}
    object = from_bytes(T, Serialization.deserialize(serializer))
    Serialization.deserialize_cycle(serializer, object)
    return object
end
