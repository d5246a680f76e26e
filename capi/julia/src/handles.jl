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

const QUICK_ALLOWANCE = 64 * 2^20
const FULL_ALLOWANCE = 256 * 2^20

const HELD_BYTES = Threads.Atomic{Int}(0)
const NEXT_QUICK = Threads.Atomic{Int}(QUICK_ALLOWANCE)
const NEXT_FULL = Threads.Atomic{Int}(FULL_ALLOWANCE)

# The collector cannot see the library's memory, so a loop that drops large models would never start it. An object that
# is in use during a quick collection grows old, and only a full one, which is far slower, frees it.
function count_held_bytes(bytes::Int)
    # The marks fall again once objects have been freed.
    held = Threads.atomic_add!(HELD_BYTES, bytes)
    Threads.atomic_min!(NEXT_QUICK, held + QUICK_ALLOWANCE)
    Threads.atomic_min!(NEXT_FULL, 2 * held + FULL_ALLOWANCE)
    held + bytes > NEXT_QUICK[] || return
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

memory(object::T) where {T<:Object} = Int(exclusively(() -> c_functions(T).memory(object), object))

# Brings the count up to date with an object that is new or has changed.
function recount(object::Object)
    owner = handle(object)
    growth = exclusively(object) do
        before, owner.bytes = owner.bytes, memory(object)
        owner.bytes - before
    end
    count_held_bytes(growth)
    return object
end

# The object of type T that `make(out)` creates.
function create(make::F, ::Type{T}) where {F,T<:Object}
    owner = finalizer(Base.Fix1(release, c_functions(T).free), Handle(C_NULL, 0))
    make(owner)
    return recount(T(owner))
end

# The object made by `native(arguments()..., options, out)`.
create_with(arguments::A, native::F, ::Type{T}; keywords...) where {A,F,T<:Object} =
    create(out -> with_options(options -> (arguments()..., options, out), native; keywords...), T)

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

Base.copy(object::T) where {T<:Object} =
    create(out -> exclusively(() -> check(c_functions(T).copy(object, out)), object), T)

# The default would duplicate the pointer, without an owner to keep it valid.
Base.deepcopy_internal(object::T, seen::IdDict) where {T<:Object} = get!(() -> copy(object), seen, object)::T
