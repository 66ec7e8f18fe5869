from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from immanqt.sklearn import Selector


@parametrize_with_checks([Selector(k=2), Selector(method="mrmr", k=2)])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_in_a_pipeline():
    x, y = load_wine(return_X_y=True, as_frame=True)
    selector = Selector(method="mrmr", k=3).fit(x, y)
    assert x.columns[selector.order_].tolist() == ["flavanoids", "alcohol", "proline"]
    assert selector.get_feature_names_out().tolist() == ["alcohol", "flavanoids", "proline"]
    assert cross_val_score(make_pipeline(selector, GaussianNB()), x, y).mean() > 0.9
