# Progress reports, and cancelling by an exception or Ctrl-C.

"""
    ProgressBar(io = stderr; label = "Scree")

A value for the `progress` keyword that draws a bar on `io`: redrawn in place on a terminal, and elsewhere, as in a
job's log, printed as a line for each tenth. `progress = true` is short for `ProgressBar()`.

`progress` also takes any function of the fraction done, which rises to 1. It runs in the calling task, and its result
is ignored. To cancel, throw: the library frees its work and the call rethrows the exception. Ctrl-C does the same.
"""
mutable struct ProgressBar
    const io::IO
    const label::String
    step::Int  # the one last drawn, or -1 between jobs
end

ProgressBar(io::IO = stderr; label::AbstractString = "Scree") = ProgressBar(io, label, -1)

function (bar::ProgressBar)(fraction::Real)
    redraws = Base.unwrapcontext(bar.io)[1] isa Base.TTY
    percent = floor(Int, 100 * fraction)
    step = redraws ? percent : percent ÷ 10
    step == bar.step && return
    bar.step = step
    line = string(bar.label, " [", rpad("#"^(percent * 30 ÷ 100), 30), "] ", lpad(percent, 3), "%")
    print(bar.io, redraws ? "\r" : "", line, redraws && percent < 100 ? "" : "\n")
    flush(bar.io)
    percent == 100 && (bar.step = -1)
    return
end

mutable struct Watch
    const callback::Any
    thrown::Union{Nothing,Some{Any}}
end

# No exception may unwind through the library's frames. Interrupts are held back outside this `try`.
function report_progress(fraction::Float64, user::Ptr{Cvoid})::Int32
    watch = unsafe_pointer_to_objref(user)::Watch
    try
        limiting_interrupts(UNLIMITED) do
            reenable_sigint(() -> watch.callback === nothing || watch.callback(fraction))
        end
        return 0
    catch thrown
        watch.thrown = Some{Any}(thrown)
        return 1
    end
end

# Runs `job()`, a call with these options, reporting to `callback`. With `nothing` it only heeds Ctrl-C.
function watched(job::J, options::Ptr{Cvoid}, callback) where {J}
    watch = Watch(callback, nothing)
    trampoline = @cfunction(report_progress, Int32, (Float64, Ptr{Cvoid}))
    check(scree_options_set_progress(options, trampoline, pointer_from_objref(watch)))
    try
        GC.@preserve watch callback === nothing ? disable_sigint(job) : on_this_thread(() -> disable_sigint(job))
    catch
        watch.thrown === nothing && rethrow()
    end
    watch.thrown === nothing || throw(something(watch.thrown))
    return
end

const THREAD_TURNS = Dict{Int,ReentrantLock}()
const THREAD_TURNS_LOCK = Threads.SpinLock()

# A callback that prints or sleeps yields with the library's frames on its stack, and those use the thread's own state.
# So the task must resume on the same thread, and calls that can be suspended must take turns on it: they may nest, but
# not interleave.
function on_this_thread(job)
    task = current_task()
    was_sticky, task.sticky = task.sticky, true
    try
        turn = @lock THREAD_TURNS_LOCK get!(ReentrantLock, THREAD_TURNS, Threads.threadid())
        return lock(job, turn)
    finally
        task.sticky = was_sticky
    end
end
