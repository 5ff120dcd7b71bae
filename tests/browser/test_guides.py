from casino.pages.guides.road_pictures import ROAD_PICTURES
from tests.support.expectations import expect

# For each picture, the mark that it shows and the one that the table's script gives to the rings that it shows.
MARKS = """async (pictures, script) => {
  const { DERIVED_ROADS, nextMark } = await import(script);
  return pictures.map((picture) => {
    const outcomes = [...picture.querySelectorAll(".ring")].map((ring) => ring.dataset.sample);
    const { className, dataset } = picture.lastElementChild;
    return [dataset.sample, nextMark(outcomes.slice(0, -1), DERIVED_ROADS[className], outcomes.at(-1))];
  });
}"""


def test_the_pictures_of_roads_agree_with_the_table(table):
    page = table.page
    script = "/static/js/felt/roads/roads.js"
    page.goto("/baccarat/rules")
    captions = [picture.caption for pictures in ROAD_PICTURES.values() for picture in pictures]
    said = ["r" if " red" in caption else "b" for caption in captions]
    assert page.locator("figure .road-picture").evaluate_all(MARKS, script) == [[mark, mark] for mark in said]


def test_a_phone_shows_the_edge_columns_without_scrolling(new_table):
    page = new_table(viewport={"width": 360, "height": 640}).page
    page.goto("/house-edge")
    page.locator("#single-deck").evaluate("heading => heading.scrollIntoView()")
    for name in ("Edge", "Edge with rebate"):
        expect(page.get_by_role("columnheader", name=name, exact=True).first).to_be_in_viewport(ratio=1)
    price = page.get_by_role("columnheader", name="Price").first
    expect(price).not_to_be_in_viewport(ratio=0.05)
    price.scroll_into_view_if_needed()
    expect(price).to_be_in_viewport(ratio=0.95)


def test_a_phone_shows_the_card_values_in_two_rows(new_table):
    page = new_table(viewport={"width": 360, "height": 640}).page
    page.goto("/baccarat/rules")
    assert len({value.bounding_box()["y"] for value in page.locator(".card-values li").all()}) == 2
