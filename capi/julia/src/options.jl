# Keywords as the library's options. The library checks their ranges, and refuses those that a call would ignore.

# Two keywords stand for another option than their own, according to their value.
option_name(keyword::Symbol, value) =
    keyword === :folds && value isa Integer ? :fold_count : keyword === :lambda ? :lambdas : keyword

function choose(name::Symbol, choices::NamedTuple, value)
    value isa Symbol && haskey(choices, value) && return choices[value]
    refuse(:option, name, " is ", repr(value), "; it must be ", join(repr.(keys(choices)), ", ", " or "))
end

const OPTIONS_BY_NAME = Dict{Symbol,Tuple{Int32,Any}}(pairs(OPTIONS))

function set_option(options::Ptr{Cvoid}, name::Symbol, value)
    value === nothing && return
    key, kind = get(() -> refuse(:option, "there is no keyword ", name), OPTIONS_BY_NAME, option_name(name, value))
    kind isa NamedTuple && return check(scree_options_set_int(options, key, choose(name, kind, value)::Int32))
    value isa kind || refuse(:option, name, " must be of type ", kind, ", not ", typeof(value))
    if value isa AbstractVecOrMat
        check(scree_options_set_array(options, key, input(name, value)))
    elseif kind === Real
        check(scree_options_set_real(options, key, value))
    else
        check(scree_options_set_int(options, key, name === :seed ? value % Int64 : value))
    end
end

function progress_callback(progress)
    callback = progress isa Bool ? (progress ? ProgressBar() : nothing) : progress
    callback === nothing || applicable(callback, 0.0) ||
        refuse(:option, "progress must be true, false or a function of one number, not a ", typeof(callback))
    return callback
end

# Calls `native`, a C function that takes options, and checks its status. `arguments(options)` checks and returns all
# its arguments.
function with_options(arguments::A, native::F; comm = nothing, split = nothing, progress = nothing,
                      keywords...) where {A,F}
    created = Ref(C_NULL)
    try
        check(scree_options_create(created))
        options = created[]
        comm === nothing || set_communicator(options, comm)
        callback, prepared = try
            set_option(options, :split, split)
            map((name, value) -> set_option(options, name, value), keys(keywords), Tuple(values(keywords)))
            progress_callback(progress), arguments(options)
        catch
            # A rank that stayed away would leave the others waiting for ever. This makes them fail too.
            comm === nothing || call_with_nulls(native, options)
            rethrow()
        end
        watched(() -> check(native(prepared...)), options, callback)
    finally
        scree_options_free(created[])
    end
    return
end

# Calls `plain(model, x, outputs...)`, or its twin that takes options last. One observation without keywords is over
# too soon to be interrupted, so it does without options and allocates nothing.
function apply_to_rows(outputs::O, plain::P, twin::T, model::Object, x::AbstractVecOrMat; keywords...) where {O,P,T}
    x isa AbstractVector && isempty(keywords) && return check(plain(model, observations(:x, x), outputs()...))
    return with_options(options -> (model, observations(:x, x), outputs()..., options), twin; keywords...)
end
