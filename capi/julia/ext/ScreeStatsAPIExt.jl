# Loaded only beside StatsAPI. The verbs that StatsBase, GLM and MultivariateStats export then take Scree's types too.
module ScreeStatsAPIExt

using Scree: Scree, PCA, Ridge, Stream
using StatsAPI: StatsAPI

const Model = Union{PCA,Ridge}

StatsAPI.fit(kind::Type{<:Model}, data...; options...) = Scree.fit(kind, data...; options...)
StatsAPI.fit!(stream::Stream, data...; options...) = Scree.fit!(stream, data...; options...)
StatsAPI.predict(model::Model, x; options...) = Scree.predict(model, x; options...)
StatsAPI.predict!(out, model::Model, x; options...) = Scree.predict!(out, model, x; options...)

if isdefined(StatsAPI, :reconstruct)
    StatsAPI.reconstruct(model::PCA, scores) = Scree.reconstruct(model, scores)
    StatsAPI.reconstruct!(out, model::PCA, scores) = Scree.reconstruct!(out, model, scores)
end

StatsAPI.nobs(object::Union{Model,Stream}) = object.rows
StatsAPI.isfitted(::Model) = true
StatsAPI.r2(model::PCA) = sum(model.variance_ratio)

StatsAPI.islinear(::Ridge) = true
StatsAPI.coef(model::Ridge) = Scree.coef(model)
StatsAPI.stderror(model::Ridge) = model.coef_se
StatsAPI.leverage(model::Ridge) = model.leverage
StatsAPI.r2(model::Ridge) = model.r2
StatsAPI.dof_residual(model::Ridge) = model.residual_df
StatsAPI.rss(model::Ridge) = model.residual_variance .* model.residual_df
StatsAPI.deviance(model::Ridge) = StatsAPI.rss(model)

# StatsAPI counts the intercept and the residual variance among the degrees of freedom.
StatsAPI.dof(model::Ridge) = model.df .+ model.centered .+ 1
StatsAPI.adjr2(model::Ridge) = 1 .- (1 .- model.r2) .* (model.rows - model.centered) ./ model.residual_df

end
