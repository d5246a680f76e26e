# Keeps a repeated Ctrl-C from tearing a call out of the library.
#
# Julia holds one Ctrl-C back until the next progress report. After about five in a second it throws wherever the first
# thread is, even inside LAPACK. That would leave the library's locks held, and its threads writing to a dead stack. So
# while that thread is in the library, only the first Ctrl-C is passed on to Julia.

# How many more may be passed on.
const INTERRUPTS_LEFT = Threads.Atomic{Int64}(0)
const UNLIMITED = typemax(Int64)

# Julia acts on a SIGINT only if its own handler has seen it, which is how it leaves one to a debugger. This handler
# stands before that one. It is written in LLVM because it runs on a thread that must not run Julia code.
const COUNTING_HANDLER = """
    @left = internal global i64* null
    @julias_handler = internal global void (i32)* null

    define internal void @count_and_pass_on(i32 %signal) {
      %counter = load i64*, i64** @left
      %before = atomicrmw sub i64* %counter, i64 1 monotonic
      %allowed = icmp sgt i64 %before, 0
      br i1 %allowed, label %pass_on, label %done
    pass_on:
      %handler = load void (i32)*, void (i32)** @julias_handler
      call void %handler(i32 %signal)
      br label %done
    done:
      ret void
    }

    define i64 @bind(i64 %counter_address, i64 %handler_address) {
      %counter = inttoptr i64 %counter_address to i64*
      %handler = inttoptr i64 %handler_address to void (i32)*
      store i64* %counter, i64** @left
      store void (i32)* %handler, void (i32)** @julias_handler
      ret i64 ptrtoint (void (i32)* @count_and_pass_on to i64)
    }
    """

# The address of that handler, bound to the counter and to the handler that it passes signals on to. The call is made of
# constants, so that Julia sees that it must compile it, even under --compile=min.
@eval @noinline counting_handler(counter::UInt64, julias_handler::UInt64) =
    $(GlobalRef(Core.Intrinsics, :llvmcall))(
        $((COUNTING_HANDLER, "bind")), UInt64, $(Tuple{UInt64,UInt64}), counter, julias_handler)

const SIG_IGN = UInt64(1)  # SIG_DFL is 0, and any greater value is a function

set_sigint_handler(handler::UInt64) = @ccall signal(Base.SIGINT::Cint, handler::UInt64)::UInt64

function count_interrupts()
    INTERRUPTS_LEFT[] = UNLIMITED
    Base.JLOptions().handle_signals == 1 || return  # a program that embeds Julia may keep signals to itself
    handler = set_sigint_handler(SIG_IGN)
    counter = UInt64(pointer_from_objref(INTERRUPTS_LEFT))
    set_sigint_handler(handler > SIG_IGN ? counting_handler(counter, handler) : handler)
    return
end

# Runs `f` with at most `count` interrupts passed on. Only the first thread receives them.
function limiting_interrupts(f::F, count::Int64) where {F}
    Threads.threadid() == 1 || return f()
    outer, INTERRUPTS_LEFT[] = INTERRUPTS_LEFT[], count
    try
        return f()
    finally
        INTERRUPTS_LEFT[] = outer
    end
end
