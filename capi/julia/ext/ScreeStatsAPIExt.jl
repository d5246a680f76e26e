# Loaded only beside StatsAPI. The verbs that StatsBase, GLM and MultivariateStats export then take Scree's types too.
module ScreeStatsAPIExt

using Scree: Scree, PCA, Ridge, Stream
using StatsAPI: StatsAPI

StatsAPI.fit(kind::Type{<:Union{PCA,Ridge}}, data...; options...) = Scree.fit(kind, data...; options...)
StatsAPI.fit!(stream::Stream, data...; options...) = Scree.fit!(stream, data...; options...)
StatsAPI.predict(model::Union{PCA,Ridge}, x) = Scree.predict(model, x)
StatsAPI.predict!(out, model::Union{PCA,Ridge}, x) = Scree.predict!(out, model, x)
StatsAPI.coef(model::Ridge) = Scree.coef(model)

if isdefined(StatsAPI, :reconstruct)
    StatsAPI.reconstruct(model::PCA, scores) = Scree.reconstruct(model, scores)
    StatsAPI.reconstruct!(out, model::PCA, scores) = Scree.reconstruct!(out, model, scores)
end

end
