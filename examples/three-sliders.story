SCRIPT ThreeSliders LASTS 6;
'An angle, its rate and its acceleration: whichever slider is held moves the other two. The cube turns by hand too.'

VAR SLIDER angle, rate, acceleration;
    CONSTRAINT first, second;
    BOX cube;
    MANIPULATOR hand;
    BUTTON stop;
    TEXT caption;

AT 0: angle set min -720 max 720;
      rate set min -360 max 360;
      acceleration set min -200 max 200;
      first set left RATE(angle.value) right rate.value;
      second set left RATE(rate.value) right acceleration.value;
      cube set color "#4db8ff" edges TRUE rotation TURN([0, 1, 0], angle.value);
      hand set object cube axis [0, 1, 0] moves angle.value;
      caption set text FORMAT(rate.value, 0) + "° a second" pin "top-left";
      rate set value 60;

AT stop: rate set value 0 LASTS 0.5;
