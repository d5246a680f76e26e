# Keywords as the library's options. The library checks their ranges, and refuses those that a call would ignore.

const RULES = (variance = SCREE_RULE_VARIANCE, singular_sum = SCREE_RULE_SINGULAR_SUM, elbow = SCREE_RULE_ELBOW,
               gavish_donoho = SCREE_RULE_GAVISH_DONOHO, mle = SCREE_RULE_MLE)

# Each keyword's option, with the type of its value or the table of its choices.
const KEYWORDS = Dict{Symbol,Tuple{Int32,Any}}(
    :center => (SCREE_OPT_CENTER, Bool),
    :scale => (SCREE_OPT_SCALE, Bool),
    :whiten => (SCREE_OPT_WHITEN, Bool),
    :weights => (SCREE_OPT_WEIGHTS, AbstractVecOrMat),
    :solver => (SCREE_OPT_SOLVER, (auto = SCREE_SOLVER_AUTO, gesdd = SCREE_SOLVER_GESDD)),
    :threads => (SCREE_OPT_THREADS, Integer),
    :cv => (SCREE_OPT_CV, (loo = SCREE_CV_LOO, gcv = SCREE_CV_GCV, folds = SCREE_CV_FOLDS)),
    :folds => (SCREE_OPT_FOLDS, Union{Integer,AbstractVecOrMat}),
    :per_target => (SCREE_OPT_PER_TARGET, Bool),
    :components => (SCREE_OPT_COMPONENTS, Integer),
    :seed => (SCREE_OPT_SEED, Integer),
    :penalty => (SCREE_OPT_PENALTY, AbstractVecOrMat),
    :lambda => (SCREE_OPT_LAMBDAS, AbstractVecOrMat),
    :df => (SCREE_OPT_DF, Real),
    :rule => (SCREE_OPT_RULE, RULES),
    :curve => (SCREE_OPT_CURVE, Bool),
    :statistics => (SCREE_OPT_STATISTICS, Bool),
    :leverage => (SCREE_OPT_LEVERAGE, Bool),
)

function choose(name::Symbol, choices::NamedTuple, value)
    value isa Symbol && haskey(choices, value) && return choices[value]
    refuse(:option, name, " is ", repr(value), "; it must be ", join(repr.(keys(choices)), ", ", " or "))
end

function set_option(options::Ptr{Cvoid}, name::Symbol, value)
    value === nothing && return
    haskey(KEYWORDS, name) || refuse(:option, "there is no keyword ", name)
    key, kind = KEYWORDS[name]
    kind isa NamedTuple && return check(scree_options_set_int(options, key, choose(name, kind, value)::Int32))
    value isa kind || refuse(:option, name, " must be of type ", kind, ", not ", typeof(value))
    if value isa AbstractVecOrMat
        check(scree_options_set_array(options, key, input(name, value)))
    elseif kind === Real
        check(scree_options_set_real(options, key, value))
    elseif name === :seed
        check(scree_options_set_int(options, key, value % Int64))
    else
        check(scree_options_set_int(options, name === :folds ? SCREE_OPT_FOLD_COUNT : key, value))
    end
end

# From this many entries a call lasts long enough to look for Ctrl-C, for which its threads must meet now and then.
const INTERRUPTIBLE_ENTRIES = 2^26

# Calls `call(options)` on data with this many entries, and checks its status.
function with_options(call, entries::Integer; progress = nothing, keywords...)
    callback = progress isa Bool ? (progress ? ProgressBar() : nothing) : progress
    callback === nothing || applicable(callback, 0.0) ||
        refuse(:option, "progress must be true, false or a function of one number, not a ", typeof(callback))
    is_watched = callback !== nothing || entries >= INTERRUPTIBLE_ENTRIES
    isempty(keywords) && !is_watched && return check(call(C_NULL))

    created = Ref(C_NULL)
    try
        check(scree_options_create(created))
        options = created[]
        map((name, value) -> set_option(options, name, value), keys(keywords), Tuple(values(keywords)))
        is_watched ? watched(() -> check(call(options)), options, callback) : check(call(options))
    finally
        scree_options_free(created[])
    end
    return
end
