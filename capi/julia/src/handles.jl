# Ownership of the library's objects.

# The sole owner of a pointer. It exists, with its finalizer, before the library fills it, so that an interrupt at any
# moment leaks nothing. `ccall` keeps it alive for the length of a call.
mutable struct Handle
    pointer::Ptr{Cvoid}
    bytes::Int
end

# A model or a stream: a `handle` field, and a method of `c_functions` that names what the library does with it.
abstract type Object end

function c_functions end

handle(object::Object) = getfield(object, :handle)

Base.cconvert(::Type{Ptr{Cvoid}}, object::Object) = handle(object)
Base.unsafe_convert(::Type{Ptr{Cvoid}}, owner::Handle) = owner.pointer
Base.unsafe_convert(T::Type{Ptr{Ptr{Cvoid}}}, owner::Handle) = T(pointer_from_objref(owner))
Base.broadcastable(object::Object) = Ref(object)

const LEAST_OBJECT_BYTES = 2048
const QUICK_ALLOWANCE = 64 * 2^20
const FULL_ALLOWANCE = 256 * 2^20

const HELD_BYTES = Threads.Atomic{Int}(0)
const NEXT_QUICK = Threads.Atomic{Int}(QUICK_ALLOWANCE)
const NEXT_FULL = Threads.Atomic{Int}(FULL_ALLOWANCE)

# The collector cannot see the library's memory, so a loop that drops large models would never start it. An object that
# is in use during a quick collection grows old, and only a full one, which is far slower, frees it.
function count_held_bytes(bytes::Int)
    Threads.atomic_add!(HELD_BYTES, bytes) + bytes > NEXT_QUICK[] || return
    GC.gc(false)
    if HELD_BYTES[] > NEXT_FULL[]
        GC.gc(true)
        NEXT_FULL[] = 2 * HELD_BYTES[] + FULL_ALLOWANCE
    end
    NEXT_QUICK[] = HELD_BYTES[] + QUICK_ALLOWANCE
    return
end

function release(free, owner::Handle)
    free(owner.pointer)
    Threads.atomic_sub!(HELD_BYTES, owner.bytes)
    owner.pointer, owner.bytes = C_NULL, 0
    return
end

# The object of type T that `make(out)` creates. `bytes` is an estimate of its size, or nothing to take that of T.
function create(make, ::Type{T}; bytes = nothing) where {T<:Object}
    owner = finalizer(Base.Fix1(release, c_functions(T).free), Handle(C_NULL, 0))
    make(owner)
    object = T(owner)
    owner.bytes = max(LEAST_OBJECT_BYTES, bytes === nothing ? held_bytes(object) : bytes)
    count_held_bytes(owner.bytes)
    return object
end

# A view of a model's field, valid while the model lives.
function unsafe_field(getter, model::Union{Object,Handle}, field::Int32)
    view = Ref{scree_array}()
    check(getter(model, field, view))
    return view[]
end

function field_copy(model::Object, field::Int32, dimensions::Val)
    owner = handle(model)
    return GC.@preserve owner unsafe_copy(unsafe_field(c_functions(typeof(model)).get, owner, field), dimensions)
end

route(model::Object) = Symbol(unsafe_string(scree_route_name(c_functions(typeof(model)).route(model))))

function unknown_property(object::Object, name::Symbol)
    refuse(:value, nameof(typeof(object)), " has no property ", name, "; it has ", join(propertynames(object), ", "))
end

# Runs `f` while no other task changes the object. Models never change.
exclusively(f, ::Object) = f()

"""
    finalize(object)

Frees a model or a stream now, without waiting for the garbage collector. No other task may be using it. A later call
with it throws a `ScreeError`.
"""
Base.finalize(object::Object) = finalize(handle(object))

function Base.copy(object::T) where {T<:Object}
    return create(T; bytes = handle(object).bytes) do out
        exclusively(() -> check(c_functions(T).copy(object, out)), object)
    end
end

# The default would duplicate the pointer, without an owner to keep it valid.
Base.deepcopy_internal(object::T, seen::IdDict) where {T<:Object} = get!(() -> copy(object), seen, object)::T
