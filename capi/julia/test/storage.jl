function serialized(value)
    buffer = IOBuffer()
    serialize(buffer, value)
    return deserialize(seekstart(buffer))
end

answer(model) = predict(model, X)
answer(stream::Stream) = fit(PCA, stream).components

mktempdir() do folder
    path = joinpath(folder, "modèle.scree")
    @testset "$kind" for (kind, object) in (
        PCA => fit(PCA, X), Ridge => ridge_cv(X, y), Ridge{2} => ridge_cv(X, Y[:, 1:1]), Stream => fit!(Stream(5), X),
    )
        bytes = Scree.to_bytes(object)
        @test read(Scree.save(path, object)) == bytes
        twins = [Scree.load(kind, path), Scree.from_bytes(kind, bytes), copy(object), deepcopy(object),
                 serialized(object)]
        before = answer(object)
        finalize(object)
        @test all(twin -> typeof(twin) == typeof(object) && answer(twin) == before, twins)
        test_refusal(() -> answer(object), :null)
        test_refusal(() -> Scree.from_bytes(kind, view(bytes, 1:length(bytes)-1)), :format)
    end
    test_refusal(() -> Scree.load(PCA, path), :format)
    test_refusal(() -> Scree.load(Ridge, joinpath(folder, "absent")), :io, "absent")
    test_refusal(() -> Scree.from_bytes(Ridge{1}, Scree.to_bytes(ridge_cv(X, Y))), :shape, "2 targets")
end

@testset "two references stay one stream under $duplicate" for duplicate in (deepcopy, serialized)
    stream = Stream(5)
    one, between, other = duplicate(Any[stream, [1, 2], stream])
    fit!(one, X)
    @test (other.rows, stream.rows, between) == (60, 0, [1, 2])
end
