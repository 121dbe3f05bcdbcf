fn main() {
    let ours = phys::Vec2::new(1.0, 2.0);

    // By way of an array, with no feature.
    let theirs: macroquad::math::Vec2 = ours.to_array().into();
    assert_eq!(phys::Vec2::from(theirs.to_array()), ours);

    // By way of mint.
    let theirs: macroquad::math::Vec2 = mint::Vector2::from(ours).into();
    assert_eq!(phys::Vec2::from(mint::Vector2::from(theirs)), ours);
}
